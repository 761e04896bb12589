/** A hook runs outside the sandbox, so it takes code only from `.claude/`, where Claude Code lets no agent write. */

import { join } from "node:path";
import { INSTALLED_WORKFLOWS, installedScript } from "#protocol/bridge.ts";
import { MANIFEST_FORMAT, type Workflow } from "#protocol/manifest.ts";
import type { KeptScript } from "#runtime/runs/store.ts";
import { readText } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";

export function readInstalled(root: string, name: string): KeptScript | undefined {
  const settings = JSON.parse(readText(join(root, INSTALLED_WORKFLOWS))) as { workflows: Workflow[] };
  refuseNewer(settings, MANIFEST_FORMAT, INSTALLED_WORKFLOWS, "manifest");
  const workflow = settings.workflows.find((candidate) => candidate.name === name);
  return workflow && { workflow, source: readText(join(root, installedScript(name))) };
}
