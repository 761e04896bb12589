import type { Answer, Effect } from "./effects.ts";
import type { Json, JsonObject } from "./json.ts";
import type { Trace } from "./trace.ts";

/** The facts that a script starts from. */
export interface Start {
  /** `dir` is the absolute path of the run's artifacts folder. */
  run: { id: string; dir: string };
  /** Checked against the flow's inputs, with defaults filled in. */
  inputs: JsonObject;
  /** The extensions that this run leaves out. */
  without?: string[];
}

/**
 * A script's only link to the world. Outside the Workflow tool the script is the body of an async function whose one
 * parameter, `opc`, is this. It then uses no timers, so once microtasks have drained it is waiting or finished.
 */
export interface Port extends Start {
  /** The promise of an effect that has no answer yet stays pending. */
  perform(effect: Effect): Promise<Answer>;
  /** Called once, first, with an object that the script goes on updating. */
  watch(trace: Trace): void;
  /** The script adds one for each list with a `finally`, while that list lasts. */
  stopHandlers?: Set<StopHandler>;
  /** Inside a `finally`: whether the run has been stopped. */
  isStopped?(): boolean;
}

/** Runs a `finally` of a run that is being stopped. Nothing that the script asked for before is answered any more. */
export type StopHandler = () => Promise<void>;

/** What a script returns. */
export interface Outcome {
  status: "done" | "failed";
  result?: Json;
}

export type Script = (port: Port) => Promise<Outcome>;

/** The text of a built script as an expression, whose value is a `Script`. */
export function scriptExpression(source: string): string {
  return `async (opc) => {${source.replace(/^export const meta = /m, "const meta = ")}\n}`;
}

/** Turns the text of a built script into a function that can be run any number of times. */
export function loadScript(source: string): Script {
  return new Function(`"use strict"; return ${scriptExpression(source)};`)() as Script;
}
