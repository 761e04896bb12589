import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The path of every program of this name on the PATH, in its order. */
export function programsNamed(name: string): string[] {
  const folders = new Set((process.env.PATH ?? "").split(delimiter).filter(Boolean));
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  return [...folders].flatMap((folder) => endings.map((ending) => resolve(folder, name + ending))).filter(isProgram);
}

export function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
