export { type AdvanceOptions, advance } from "./advance.ts";
export { checkInputs, readInputs } from "./inputs.ts";
export type { Driver } from "./ledger.ts";
export { type OpenOptions, openRun } from "./open.ts";
export { Run, type Wait } from "./run.ts";
export { type RunState, stateOf } from "./state.ts";
export { newRunId, runExists, runIds } from "./store.ts";
export { type Handout, handOut, recordLost, recordReply } from "./tickets.ts";
