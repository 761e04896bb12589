/** What a build puts in each host's hook folder. */

import { join } from "node:path";
import type { Manifest } from "#protocol/manifest.ts";
import type { Rule } from "#protocol/rule.ts";
import { CACHE_SUFFIX } from "#system/code-cache.ts";
import { OpcError } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";

// These are committed, and have no extension so that a project's linters and formatters pass them by.
export const HOOK_PROGRAM = "hook";
export const HOOK_CODE = "hook-code";
/** It is there only where a rule has `packages`. */
export const VET_PROGRAM = "vet";
/** Given a file without an extension, Node would ask the project's package.json what it is, and fail if that is broken. */
export const LOADER = 'eval(require("fs").readFileSync(process.argv[1],"utf8"))';
/** The hooks write it themselves, and git ignores it. */
export const HOOK_CACHE = HOOK_CODE + CACHE_SUFFIX;
export const RULES_FILE = "rules";
export const RULES_FORMAT = 1;

/** Set for a sample call, which leaves no trace. */
export const SAMPLE_VARIABLE = "OPC_HOOK_SAMPLE";

export interface InstalledRules {
  format: number;
  rules: Rule[];
  /** The digest of each gate that a rule requires. */
  gates: Record<string, string>;
  /** `fleet.state`. */
  stateRemote?: string;
}

export function requiredDigests({ rules, gates }: Pick<Manifest, "rules" | "gates">): InstalledRules["gates"] {
  const required = rules.flatMap((rule) => rule.require ?? []).sort();
  return Object.fromEntries(required.map((name) => [name, gates[name]?.digest ?? ""]));
}

export function readInstalledRules(hookFolder: string): InstalledRules {
  const installed: InstalledRules = JSON.parse(readText(join(hookFolder, RULES_FILE)));
  refuseNewer(installed, RULES_FORMAT, "The file of rules", "rules");
  if (installed.format === RULES_FORMAT) return installed;
  throw new OpcError("hook-rules", "its file of rules is damaged");
}
