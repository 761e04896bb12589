/** When each hook last ran. It is the time of an empty file, which the scripts can renew without starting a process. */
import { statSync } from "node:fs";
import { join } from "node:path";
import type { HookEvent } from "#protocol/hook-events.ts";
import type { HostId } from "#protocol/hosts.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { writeState } from "./state.ts";

export const FIRED_PREFIX = ".fired";

export function lastFired(root: string, host: HostId, event: HookEvent): Date | undefined {
  return statSync(join(root, RUNS_FOLDER, `${FIRED_PREFIX}-${host}-${event}`), { throwIfNoEntry: false })?.mtime;
}

export function recordFired(root: string, host: HostId, event: HookEvent): void {
  writeState(root, `${FIRED_PREFIX}-${host}-${event}`, "");
}
