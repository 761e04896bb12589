import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Keeps the copies that tests make in their own process out of the real home. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), "opc-state-"));
  process.env.XDG_STATE_HOME = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
