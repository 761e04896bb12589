import { relative, sep } from "node:path";

/** The way from one path to another as git writes it: with `/`, on Windows too. */
export function slashed(from: string, to: string): string {
  return relative(from, to).split(sep).join("/");
}
