import { join } from "node:path";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import { readTextIfPresent } from "#system/files.ts";
import { programsNamed } from "#system/programs.ts";
import type { HookState } from "./driver.ts";
import { DRIVERS } from "./drivers.ts";
import { query } from "./query.ts";

/** What is known of a host on this machine. What its command line cannot tell is left out. */
export interface HostStatus {
  host: HostId;
  /** The path of its command line, if that is installed. */
  program?: string;
  /** Where it is not: another program on the PATH that has the same name. */
  namesake?: string;
  version?: string;
  signedIn?: boolean;
  model?: string;
  hooks: HookState;
  /** When the hooks are switched off or unapproved: what to do about it. */
  hooksHint?: string;
}

/** Calls no model and never throws for a host that is missing or broken. */
export async function probeHost(host: HostId, root: string): Promise<HostStatus> {
  const { programs, hookSettings, hookFolder, approveHooks } = HOSTS[host];
  const installed = readTextIfPresent(join(root, hookSettings))?.includes(hookFolder);
  const hookStatus = (approval: HookState): Pick<HostStatus, "hooks" | "hooksHint"> => {
    const switchOn = DRIVERS[host].hooksSwitchedOff?.(root);
    if (switchOn) return { hooks: "switched-off", hooksHint: switchOn };
    if (!installed) return { hooks: "missing" };
    return { hooks: approval, ...(approval === "unapproved" && { hooksHint: approveHooks }) };
  };
  const candidates = programs.flatMap(programsNamed);
  const own = await ownProgram(host, candidates, root);
  if (!own) return { host, namesake: candidates[0], ...hookStatus("unknown") };

  const { program } = own;
  const [printed, { approval = "active", ...readiness }] = await Promise.all([
    own.printed ?? query(program, ["--version"], root),
    DRIVERS[host].readiness(program, root),
  ]);
  const version = /\d+(\.[\w-]+)+/.exec(printed)?.[0];
  return { host, program, version, ...readiness, ...hookStatus(approval) };
}

/** The status for an agent that starts in `tree` now, whose settings may differ from those that were probed. */
export function statusIn(tree: string, status: HostStatus): HostStatus {
  const { hookSettings, hookFolder } = HOSTS[status.host];
  const hooksHint = DRIVERS[status.host].hooksSwitchedOff?.(tree);
  if (hooksHint) return { ...status, hooks: "switched-off", hooksHint };
  return readTextIfPresent(join(tree, hookSettings))?.includes(hookFolder) ? status : { ...status, hooks: "missing" };
}

/** Why this host cannot answer for a workflow, and the hint. */
export function obstacle(status: HostStatus, guarded: boolean): string | undefined {
  const { host, program, namesake, signedIn, hooks, hooksHint } = status;
  const { title, install, signIn } = HOSTS[host];
  const why = `${namesake ? "" : "there is "}${whyMissing(status)}`;
  if (!program) return `${title} is not installed: ${why}. Get it with: ${install}`;
  if (signedIn === false) return `${title} is not signed in. ${signIn}`;
  if (guarded && hooks === "unapproved") {
    return `${title} has not approved opc's hooks, and would skip this project's policies in silence. ${hooksHint}`;
  }
  return undefined;
}

/** The first of the candidates that is the host's own, and its answer to `--version` if that had to be asked. */
async function ownProgram(
  host: HostId,
  candidates: string[],
  root: string,
): Promise<{ program: string; printed?: string } | undefined> {
  const { isOwnVersion } = DRIVERS[host];
  for (const program of candidates) {
    if (!isOwnVersion) return { program };
    const printed = await query(program, ["--version"], root);
    if (isOwnVersion(printed)) return { program, printed };
  }
  return undefined;
}

/** Why a host's command line was not found. */
export function whyMissing({ host, namesake }: HostStatus): string {
  const { title, programs } = HOSTS[host];
  return namesake ? `${namesake} is not ${title}'s, by its \`--version\`` : `no \`${programs[0]}\` on the PATH`;
}
