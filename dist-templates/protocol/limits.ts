/** The format of built scripts. A runtime refuses a script with a higher number. */
export const SCRIPT_FORMAT = 1;

export const MAX_SOURCE_BYTES = 1024 * 1024;
export const MAX_ANSWER_BYTES = 1024 * 1024;
/** Claude Code's limit for a Workflow script. */
export const MAX_SCRIPT_BYTES = 512 * 1024;
export const MAX_FLOW_STEPS = 1000;
/** About as many as fit in a script. */
export const MAX_FILE_CHECKS = 5000;
export const MAX_STEP_DEPTH = 10;
/** Of YAML. Ten levels of steps, each with a gate and a type inside, fit well within this. */
export const MAX_NESTING = 100;
/** How much of the end of a command's output goes into the journal. */
export const OUTPUT_TAIL_BYTES = 64 * 1024;
/** How many file names one answer lists. */
export const MAX_LISTED_FILES = 200;
/** How many paths `change.files` can hold. A larger change blocks the step that reads it. */
export const MAX_CHANGE_FILES = 10_000;

/** How long a script may compute between one answer and its next question. Only a runaway expression comes near. */
export const MAX_COMPUTE_MS = 5000;

/** How long `vars.setup` may take in a new worktree. */
export const SETUP_TIMEOUT_MS = 10 * 60_000;

/** Calls that one request to an agent can cost: the first, and two resends. */
export const MAX_ATTEMPTS = 3;
/** Times that one visit of a step may go to the strategist. */
export const MAX_CONSULTATIONS = 3;
/** Times that a backward route is taken when it names no `max`. */
export const DEFAULT_ROUTE_MAX = 3;
