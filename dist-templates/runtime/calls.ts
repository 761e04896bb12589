import type { CallBounds } from "../protocol/manifest.ts";
import { count } from "./terminal.ts";

/** "2 to 30 agent calls". */
export function describeCalls({ fewest, most }: CallBounds): string {
  // toLocaleString would load locale data, which slows an unchanged build.
  const [from, to] = [fewest, most].map((amount) => String(amount).replace(/\B(?=(\d{3})+$)/g, ","));
  return fewest === most ? count(most, "agent call") : `${from} to ${to} agent calls`;
}
