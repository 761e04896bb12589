/** The log of what the hooks refused. It holds nothing that the agent typed, so no secret can reach it. */

import { join } from "node:path";
import type { HostId } from "#protocol/hosts.ts";
import { parseJson } from "#protocol/json.ts";
import { readTextIfPresent } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { writeState } from "./state.ts";

const DENIALS_FILE = ".denials.jsonl";
const DENIALS_FORMAT = 1;

export interface Denial {
  format: number;
  /** An ISO time. */
  at: string;
  host: HostId;
  chat?: string;
  /** What the rule said. A host that cannot ask denied an `ask`. */
  action: "deny" | "ask";
  policy: string;
  rule: string;
  /** Absent for a stop that was held. */
  tool?: string;
  /** The value of the rule's `command` that matched. */
  command?: string;
}

export function logDenial(root: string, denial: Omit<Denial, "format" | "at">): void {
  const entry: Denial = { format: DENIALS_FORMAT, at: new Date().toISOString(), ...denial };
  writeState(root, DENIALS_FILE, `${JSON.stringify(entry)}\n`, { append: true });
}

/** Oldest first. A torn line is passed over. */
export function readDenials(root: string): Denial[] {
  const lines = (readTextIfPresent(join(root, RUNS_FOLDER, DENIALS_FILE)) ?? "").split("\n");
  return lines.flatMap((line) => {
    const entry = parseJson(line) as Denial | undefined;
    refuseNewer(entry, DENIALS_FORMAT, `${RUNS_FOLDER}/${DENIALS_FILE}`, "log");
    return entry?.format === DENIALS_FORMAT ? [entry] : [];
  });
}
