import type { CallBounds } from "../protocol/manifest.ts";
import { count } from "./terminal.ts";

/** "2 to 30 agent calls". */
export function describeCalls({ fewest, most }: CallBounds): string {
  const [from, to] = [fewest, most].map((amount) => amount.toLocaleString("en-US"));
  return fewest === most ? count(most, "agent call") : `${from} to ${to} agent calls`;
}
