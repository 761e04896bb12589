import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import { readTextIfPresent } from "#system/files.ts";
import type { HookState } from "./driver.ts";
import { DRIVERS } from "./drivers.ts";
import { query } from "./query.ts";

/** What is known of a host on this machine. What its command line cannot tell is left out. */
export interface HostStatus {
  host: HostId;
  /** The path of its command line, if that is installed. */
  program?: string;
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
  const program = programs.map(findProgram).find(Boolean);
  if (!program) return { host, ...hookStatus("unknown") };

  const [printed, { approval = "active", ...readiness }] = await Promise.all([
    query(program, ["--version"], root),
    DRIVERS[host].readiness(program, root),
  ]);
  const version = /\d+\.\d+[\w.-]*/.exec(printed)?.[0];
  return { host, program, version, ...readiness, ...hookStatus(approval) };
}

/** Why this host cannot answer for a workflow, and the hint. */
export function obstacle(
  { host, program, signedIn, hooks, hooksHint }: HostStatus,
  guarded: boolean,
): string | undefined {
  const { title, programs, install, signIn } = HOSTS[host];
  if (!program) return `${title} is not installed: there is no \`${programs[0]}\` on the PATH. Get it with: ${install}`;
  if (signedIn === false) return `${title} is not signed in. ${signIn}`;
  if (guarded && hooks === "unapproved") {
    return `${title} has not approved opc's hooks, and would skip this project's policies in silence. ${hooksHint}`;
  }
  return undefined;
}

function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  return folders.flatMap((folder) => endings.map((ending) => resolve(folder, name + ending))).find(isProgram);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
