/** Which fleet a project has: its state remote, its queue and where its workers get the code. */
import { realpathSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { FleetSettings } from "#protocol/fleet.ts";
import { parseJson } from "#protocol/json.ts";
import { digest } from "#system/digest.ts";
import { EXIT, ifPossible, OpcError } from "#system/errors.ts";
import { readTextIfPresent } from "#system/files.ts";
import { isAlive, type ProcessMark } from "#system/processes.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { findRepository, type Repository } from "#workspace/git/repository.ts";
import { ask } from "#workspace/git/run.ts";
import { StateRemote } from "./state/remote.ts";
import type { ScratchOptions } from "./state/scratch-repository.ts";

export const FLEET_FOLDER = `${RUNS_FOLDER}/.fleet`;
export const DEV_RECORD = `${FLEET_FOLDER}/dev.json`;
export const DEV_STATE = `${FLEET_FOLDER}/state.git`;

/** What `opc fleet dev` leaves for the other commands in its project. */
export interface DevRecord {
  address: string;
  process: ProcessMark;
  server: ProcessMark;
}

export interface Fleet extends FleetSettings {
  root: string;
  repository: Repository;
  /** Its task queue in Temporal, and the start of every id there. */
  name: string;
  /** Where workers fetch commits and push finished work. */
  origin?: string;
  /** Set for the fleet of `opc fleet dev`. It has an address while that is running. */
  dev?: { address?: string };
}

const isPath = (address: string): boolean => isAbsolute(address) || !/^[^/]+:/.test(address);

/** The same for the usual ways to write one repository's address. */
function identityOf(address: string): string {
  const path = address.startsWith("file://") ? ifPossible(() => fileURLToPath(address)) : isPath(address) && address;
  const place = path
    ? (ifPossible(() => realpathSync(path)) ?? path)
    : address.replace(/^(?:[\w+]+:\/\/)?(?:[^@/]*@)?([^:/]+)(?::\d+(?=\/))?[:/]+/, "$1/").toLowerCase();
  return place.replace(/\/*(\.git)?\/*$/, "");
}

/** The fleet of a running `opc fleet dev`, else that of the settings, else what an earlier `opc fleet dev` left. */
export async function openFleet(root: string, settings: FleetSettings | undefined): Promise<Fleet | undefined> {
  const record = parseJson(readTextIfPresent(join(root, DEV_RECORD)) ?? "") as DevRecord | undefined;
  const isRunning = !!record && isAlive(record.process) === true;
  if (!settings && !record) return undefined;
  if (settings && !isRunning) return teamFleet(root, settings);
  const repository = await requireRepository(root);
  const { caps = {}, schedules = [] } = settings ?? {};
  const dev = { address: isRunning ? record.address : undefined };
  return {
    root,
    repository,
    caps,
    schedules,
    name: "opc-dev",
    state: join(root, DEV_STATE),
    origin: repository.top,
    dev,
  };
}

/** The fleet that has the run, or would get it. That of `opc fleet dev` has only the runs that were queued there. */
export async function fleetOfRun(
  root: string,
  settings: FleetSettings | undefined,
  id: string,
): Promise<Fleet | undefined> {
  const fleet = await openFleet(root, settings);
  if (!fleet?.dev || (await withRemote(fleet, (remote) => remote.tip(id)))) return fleet;
  return settings && teamFleet(root, settings);
}

async function teamFleet(root: string, settings: FleetSettings): Promise<Fleet> {
  const repository = await requireRepository(root);
  const url = await ask({ cwd: root }, ["config", "remote.origin.url"]);
  const origin = url && isPath(url) ? resolve(repository.top, url) : url;
  const state = isPath(settings.state) ? resolve(root, settings.state) : settings.state;
  if ([origin, repository.top].some((other) => other && identityOf(other) === identityOf(state))) {
    const message =
      "`fleet.state` in .opc/opc.yaml names the project's own repository. Runs hold prompts, logs and files that nothing has scanned, so give them a private repository of their own.";
    throw new OpcError("state-is-origin", message, EXIT.usage);
  }
  return { ...settings, root, repository, name: `opc-${digest(settings.state).slice(0, 12)}`, state, origin };
}

export async function requireRepository(root: string): Promise<Repository> {
  const repository = await findRepository(root);
  if (repository) return repository;
  const message =
    "Runs move between clones of a git repository, and this project is in none. Run `git init`, and commit.";
  throw new OpcError("no-commit", message, EXIT.usage);
}

export function requireOrigin({ origin }: Fleet): string {
  if (origin !== undefined) return origin;
  const message =
    "Workers get the code from the remote `origin`, and this clone has none. Add it, or try a fleet here with `opc fleet dev`.";
  throw new OpcError("no-origin", message, EXIT.usage);
}

export async function withRemote<T>(
  { state, repository }: Fleet,
  work: (remote: StateRemote) => Promise<T>,
  options: Omit<ScratchOptions, "project"> = {},
): Promise<T> {
  const remote = new StateRemote(state, { project: repository, ...options });
  try {
    return await work(remote);
  } finally {
    remote.close();
  }
}

export function unknownRun(id: string): OpcError {
  const message = `There is no run "${id}" here or on the state remote. \`opc status --all\` and \`opc fleet status\` list the runs.`;
  return new OpcError("unknown-run", message);
}
