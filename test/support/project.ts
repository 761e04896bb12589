import { onTestFinished } from "vitest";
import { Sandbox, STARTER } from "./sandbox.ts";

/** A sandbox that holds only `files` and is removed when the test ends. */
export function folder(files = {}, options?) {
  const sandbox = new Sandbox(files, options);
  onTestFinished(() => sandbox.remove());
  return sandbox;
}

/** A committed opc project: the starter files, with `files` over them. */
export function project(files = {}, options?) {
  return folder({ ...STARTER, ...files }, options);
}
