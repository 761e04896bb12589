import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** This module runs from `compiler/` in tests and from `dist/` once bundled; both lie inside the package. */
function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

const packageRoot = findPackageRoot();

/** The path of something that opc ships: the library, a schema, a template or a bundle. */
export function packagePath(relative: string): string {
  return join(packageRoot, relative);
}

export function readPackageFile(relative: string): string {
  return readFileSync(packagePath(relative), "utf8");
}
