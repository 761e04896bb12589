import { existsSync } from "node:fs";
import { join } from "node:path";
import { DEV_RECORD, type Fleet, fleetOfRun, openFleet } from "#fleet/fleet.ts";
import type { FleetSettings } from "#protocol/fleet.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readTextIfPresent } from "#system/files.ts";
import { requireRoot } from "#system/project.ts";
import { peekBuild } from "../../store/ensure.ts";

/** A quick look, which spares a project without a fleet a compilation. */
export function mayHaveFleet(root: string): boolean {
  const settings = ["yaml", "yml"].map((ending) => readTextIfPresent(join(root, `.opc/opc.${ending}`)));
  return settings.some((text) => text?.includes("fleet")) || existsSync(join(root, DEV_RECORD));
}

export async function fleetSettings(root: string): Promise<FleetSettings | undefined> {
  return (await peekBuild(root)).manifest.fleet;
}

/** With `run`, the fleet that has that run or would get it. */
export async function requireFleet(root = requireRoot(), run?: string): Promise<Fleet> {
  const settings = await fleetSettings(root);
  const fleet = await (run === undefined ? openFleet(root, settings) : fleetOfRun(root, settings, run));
  if (fleet) return fleet;
  const message = [
    "This project has no state remote. Make an empty, private git repository, and name it in .opc/opc.yaml:",
    "  fleet:",
    "    state: ssh://git@example.com/opc-state.git",
    "Or try a fleet on this machine with `opc fleet dev`.",
  ];
  throw new OpcError("no-fleet", message.join("\n"), EXIT.usage);
}
