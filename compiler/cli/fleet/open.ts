import { type Fleet, openFleet } from "#fleet/fleet.ts";
import type { FleetSettings } from "#protocol/fleet.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { requireRoot } from "#system/project.ts";
import { peekBuild } from "../../store/ensure.ts";

export async function fleetSettings(root: string): Promise<FleetSettings | undefined> {
  return (await peekBuild(root)).manifest.fleet;
}

export async function requireFleet(root = requireRoot()): Promise<Fleet> {
  const fleet = await openFleet(root, await fleetSettings(root));
  if (fleet) return fleet;
  const message = [
    "This project has no state remote. Make an empty, private git repository, and name it in .opc/opc.yaml:",
    "  fleet:",
    "    state: ssh://git@example.com/opc-state.git",
    "Or try a fleet on this machine with `opc fleet dev`.",
  ];
  throw new OpcError("no-fleet", message.join("\n"), EXIT.usage);
}
