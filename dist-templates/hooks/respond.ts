import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { barePatchPayload } from "#hosts/cursor/dialect.ts";
import type { HookReply } from "#hosts/dialect.ts";
import { DIALECTS, senderOf } from "#hosts/dialects.ts";
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import { isRecord } from "#protocol/json.ts";
import { projectOf } from "#workspace/copy-folders.ts";
import { recordFired } from "./fired.ts";
import type { Firing } from "./firing.ts";
import { guard } from "./guard.ts";
import { HOOK_PROGRAM, readInstalledRules } from "./installed.ts";
import { nativePath, placeIn } from "./place.ts";
import { result } from "./result.ts";
import { sessionStart } from "./session-start.ts";
import { stop } from "./stop.ts";
import { sayingHowToBuild } from "./unbuilt.ts";

const HANDLERS: Record<HookEvent, (firing: Firing) => Promise<HookReply>> = {
  guard,
  result,
  stop,
  "session-start": sessionStart,
};

/** The reply of the hook that is installed for a host in `hookFolder`. It never throws. */
export async function respondTo(
  event: HookEvent,
  installedFor: HostId,
  hookFolder: string,
  input: string,
): Promise<HookReply> {
  const root = resolve(hookFolder, "../..");
  let dialect = DIALECTS[installedFor];
  try {
    const payload: unknown = barePatchPayload(input) ?? JSON.parse(input);
    if (!isRecord(payload)) throw new Error("its input is not a JSON object");
    const host = HOSTS[senderOf(payload, installedFor)];
    dialect = DIALECTS[host.id];
    if (host.id === installedFor) recordFired(root, host.id, event);
    else if (existsSync(join(root, host.hookFolder, HOOK_PROGRAM))) return dialect.noObjection;
    // For an agent that opc spawned, a held stop would replace its answer.
    if (event !== "guard" && event !== "result" && process.env.OPC_TICKET) return dialect.noObjection;

    const sent = dialect.read(payload);
    const place = placeIn(root, sent.folder);
    const installed = readInstalledRules(hookFolder);
    const stateRoot = projectOf(root);
    return await HANDLERS[event]({
      ...sent,
      host,
      dialect: sayingHowToBuild(dialect, nativePath(place.root)),
      place,
      stateRoot,
      hookFolder,
      installed,
    });
  } catch (error) {
    // The parser's own message would quote the input, which may hold a secret.
    const cause = error instanceof SyntaxError ? "its input or its rules cannot be read" : (error as Error).message;
    const trouble = `opc's ${event} hook could not decide: ${cause.replace(/\.$/, "")}.`;
    const repair = "run `opc doctor` in a terminal; `opc install` puts the hooks back in order.";
    if (event === "guard") return dialect.refuse("deny", `${trouble} The call was denied. Ask the user to ${repair}`);
    return dialect.letGo(`${trouble} To find out why, ${repair}`);
  }
}
