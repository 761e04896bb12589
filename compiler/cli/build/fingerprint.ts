import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../package-files.ts";

/** What decides a build besides its sources. `opc.js` names each of its chunks by a hash of the content. */
const PARTS = ["dist/opc.js", "dist/engine.json", "dist/runtime", "dist-templates/library", "schemas", "templates"];
/** These decide no build. Only a checkout has the tests, and it must count as the same opc as its package. */
const UNUSED = /^dist-templates\/library\/(tests|evals)$/;

/** Tells one opc from another, even where their version numbers are equal, as between two commits. */
export function compilerFingerprint(): string {
  const hash = createHash("sha256");
  for (const path of PARTS.flatMap((part) => filesAt(packagePath("."), part, UNUSED))) {
    hash.update(path).update(readFileSync(packagePath(path)));
  }
  return hash.digest("hex").slice(0, 32);
}

/** The files at or under `path`, in order, from `base` and with `/`. Hidden ones and `skipped` folders are left out. */
export function filesAt(base: string, path: string, skipped?: RegExp): string[] {
  const stats = statSync(join(base, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  if (skipped?.test(path)) return [];
  return readdirSync(join(base, path), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isFile() ? `${path}/${entry.name}` : filesAt(base, `${path}/${entry.name}`, skipped)));
}
