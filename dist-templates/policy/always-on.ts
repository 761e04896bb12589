/** The rules that hold in every project. They keep a run's record true, and a person's decisions with the person. */
import { ALL_HOSTS } from "#protocol/hosts.ts";
import type { Rule } from "#protocol/rule.ts";

export const ALWAYS_ON_POLICY = "opc";
export const DECIDE_RULE = "opc-decide";
/** It holds only while a run is paused. */
export const RESUME_RULE = "opc-paused";

const FLEET_COMMANDS = ["submit", "retry", "stop", "pause", "resume", "apply", "worker", "dev"];
const HELP = ["-h", "--help"];

/** Where generated agents, skills and workflows are installed, beside the user's own. */
const SHARED_FOLDERS = ALL_HOSTS.flatMap(({ sharedFolders }) => sharedFolders);

const RULES: Omit<Rule, "policy">[] = [
  {
    id: "opc-runs",
    write: [".opc/runs", "!.opc/runs/*/{artifacts,work}", "!.opc/runs/*/{artifacts,work}/**"],
    action: "deny",
    reason: "Only opc writes the record of a run. Agents may write in a run's artifacts/ and work/ folders.",
  },
  {
    id: "opc-generated",
    write: [
      ".opc/dist",
      ...ALL_HOSTS.map(({ hookFolder }) => hookFolder),
      ...SHARED_FOLDERS.flatMap((folder) => [`${folder}/opc`, `${folder}/opc-*`, `${folder}/opc-*/**`]),
    ],
    action: "deny",
    reason: "opc generates these files. Change the sources in .opc/ and run `opc build`.",
  },
  {
    id: "opc-debt",
    write: [".opc/debt"],
    action: "deny",
    reason: "Only opc writes the ledger of skipped steps and waived gates.",
  },
  {
    id: "opc-accepted",
    write: [".opc/accepted"],
    action: "deny",
    reason: "Only opc writes the record of accepted findings, when a person runs `opc accept`.",
  },
  {
    id: "opc-bridge",
    command: ["opc bridge"],
    action: "deny",
    reason: "Only the host's hook runs this command, as it writes the record of a run.",
  },
  {
    id: "opc-hook-settings",
    write: ALL_HOSTS.flatMap(({ hookSettings, hookSwitches = [] }) => [hookSettings, ...hookSwitches]),
    action: "ask",
    reason: "This file switches the project's hooks on and off.",
  },
  {
    id: DECIDE_RULE,
    command: [
      "opc decide",
      "opc stop",
      "opc debt close",
      "opc claims release",
      "opc gate --waive",
      "opc accept",
      "opc resume --scenario",
      "opc archive --delete",
    ],
    unless: HELP,
    action: "ask",
    reason: "This decision is a person's to make.",
  },
  {
    id: "opc-steer",
    command: ["opc note", "opc pause", "opc redo", "opc run --given", "opc start --given"],
    unless: HELP,
    action: "ask",
    reason: "Steering a run is a person's to do.",
  },
  {
    id: "opc-fleet",
    command: ["push", "pull", ...FLEET_COMMANDS.map((name) => `fleet ${name}`)].map((words) => `opc ${words}`),
    unless: HELP,
    action: "ask",
    reason: "Moving a run, and queueing or steering a fleet's work, is a person's to do.",
  },
  {
    id: "opc-board",
    command: ["opc ui"],
    unless: HELP,
    action: "ask",
    reason: "Whoever has the board's address can make a person's decisions.",
  },
  {
    id: RESUME_RULE,
    command: ["opc resume"],
    unless: [...HELP, "--due"],
    action: "ask",
    reason: "A person has paused a run, and ending the pause is theirs to do.",
  },
  {
    id: "opc-vars",
    command: ["opc start", "opc run", "opc gate"],
    flags: ["--var"],
    unless: HELP,
    action: "ask",
    reason: "A var sets what the work is judged by, such as the test command. Replacing one is a person's decision.",
  },
  {
    id: "opc-without",
    command: ["opc start", "opc run"],
    flags: ["--without"],
    unless: HELP,
    action: "ask",
    reason: "An extension adds checks to the work. Leaving one out is a person's decision.",
  },
  {
    id: "opc-uninstall",
    command: ["opc uninstall"],
    unless: [...HELP, "--dry-run"],
    action: "ask",
    reason: "This removes the project's hooks, which is a person's decision.",
  },
];

export const ALWAYS_ON: readonly Rule[] = RULES.map((rule) => ({ ...rule, policy: ALWAYS_ON_POLICY }));
