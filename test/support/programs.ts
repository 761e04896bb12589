import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of the first of these programs that the machine has. */
export function findProgram(...names) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((file) => existsSync(file));
}
