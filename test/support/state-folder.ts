import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Keeps the copies that tests make in their own process out of the real home, and its personal pack out of the tests. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), "opc-state-"));
  process.env.XDG_STATE_HOME = folder;
  process.env.XDG_CONFIG_HOME = join(folder, "config");
  return () => rmSync(folder, { recursive: true, force: true });
}
