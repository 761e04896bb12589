import { ALL_HOSTS, type Host, type HostId } from "#protocol/hosts.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { HOSTS_PREFIX } from "../emit/files.ts";

/** A host, as somewhere that `opc install` can put a build. */
export interface Target {
  id: HostId;
  title: string;
  /** The built files under it are copied to the same paths under the project root. */
  source: string;
  /** The host's own folder, and the one in it that holds opc's hooks and the records of the install. */
  folder: string;
  hookFolder: string;
  /** These two are the person's too, so what is built for them is merged in. A plugin is copied like any file. */
  settingsFile?: string;
  ignoreFile: string;
  /** What the person must still do before it takes effect. */
  afterwards: string;
}

export function hostTarget({
  id,
  title,
  folder,
  hookFolder,
  hookSettings,
  hooksArePlugin,
  afterInstall,
}: Host): Target {
  return {
    id,
    title,
    source: HOSTS_PREFIX + id,
    folder,
    hookFolder,
    settingsFile: hooksArePlugin ? undefined : hookSettings,
    ignoreFile: `${folder}/.gitignore`,
    afterwards: afterInstall,
  };
}

export const TARGETS: readonly Target[] = ALL_HOSTS.map(hostTarget);

/** The targets that are not hosts. `opc install` includes them only when they are named. */
export const OUTSIDE_IDS = ["git", "github"] as const;
export type OutsideId = (typeof OUTSIDE_IDS)[number];

export const TARGET_IDS: readonly string[] = [...TARGETS.map(({ id }) => id), ...OUTSIDE_IDS];

export function targetsCalled(names: readonly string[]): { hosts: Target[]; outside: OutsideId[] } {
  const unknown = names.find((name) => !TARGET_IDS.includes(name));
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, TARGET_IDS) ?? `Use one of: ${TARGET_IDS.join(", ")}.`;
    throw new OpcError("unknown-host", `opc cannot be installed for "${unknown}". ${hint}`, EXIT.usage);
  }
  return {
    hosts: TARGETS.filter(({ id }) => names.includes(id)),
    outside: OUTSIDE_IDS.filter((id) => names.includes(id)),
  };
}
