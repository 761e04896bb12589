import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "../package-files.ts";
import { filesAt } from "./files-at.ts";

/** What decides a build besides its sources. `opc.js` names each of its chunks by a hash of the content. */
const BUNDLED_PARTS = ["dist/opc.js", "dist/engine.json", "dist/runtime"];
/** Those are megabytes and change only together, so their hash is written here when they are bundled. */
const BUNDLE_HASH_FILE = "dist/bundle-hash";
const PARTS = [BUNDLE_HASH_FILE, "dist-templates/library", "schemas", "templates"];
/** These decide no build. Only a checkout has the tests, and it must count as the same opc as its package. */
const UNUSED = /^dist-templates\/library\/(tests|evals)$/;

/** Tells one opc from another, even where their version numbers are equal, as between two commits. */
export function compilerFingerprint(): string {
  return hashOf(PARTS);
}

export function writeBundleHash(): void {
  writeFileSync(packagePath(BUNDLE_HASH_FILE), `${hashOf(BUNDLED_PARTS)}\n`);
}

function hashOf(parts: string[]): string {
  const hash = createHash("sha256");
  for (const path of parts.flatMap((part) => filesAt(packagePath("."), part, UNUSED))) {
    hash.update(path).update(readFileSync(packagePath(path)));
  }
  return hash.digest("hex").slice(0, 32);
}
