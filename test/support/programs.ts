import { programsNamed } from "#system/programs.ts";

/** The path of the first of these programs that the machine has. */
export function findProgram(...names) {
  return names.flatMap(programsNamed)[0];
}
