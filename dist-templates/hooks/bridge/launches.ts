/** What the hook remembers between the launch of a script and the calls that the script then makes. */

import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Launch } from "#protocol/bridge.ts";
import type { JsonObject } from "#protocol/json.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { prepareRunsFolder, RUNS_FOLDER } from "#system/project.ts";

const LAUNCHES_FOLDER = `${RUNS_FOLDER}/.launches`;
const LAUNCH_FORMAT = 1;
const KEPT_MS = 7 * 24 * 60 * 60_000;

export interface LaunchRecord extends Launch {
  name: string;
  /** The chat that launched it. No other can use the seal. */
  session: string;
  /** The hash of the script that the Workflow tool was given. */
  script: string;
  /** For a run that is not open yet. */
  inputs?: JsonObject;
}

/** Replaces the run's earlier launch, whose script then gets no more news. */
export function saveLaunch(root: string, launch: LaunchRecord): void {
  const folder = join(root, LAUNCHES_FOLDER);
  prepareRunsFolder(root);
  writeWhole(join(folder, `${launch.run}.json`), JSON.stringify({ format: LAUNCH_FORMAT, ...launch }));
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - written > KEPT_MS) rmSync(file, { force: true });
  }
}

/** `run` comes from a model, so it may be any text. */
export function findLaunch(root: string, run: string, session: string): LaunchRecord | undefined {
  const text = /^[\w-]{1,64}$/.test(run) ? readTextIfPresent(join(root, LAUNCHES_FOLDER, `${run}.json`)) : undefined;
  const launch = text === undefined ? undefined : (JSON.parse(text) as LaunchRecord);
  refuseNewer(launch, LAUNCH_FORMAT, `The launch of run ${run}`, "launch");
  return launch?.session === session ? launch : undefined;
}
