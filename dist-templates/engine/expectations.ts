import type { Json } from "#protocol/json.ts";
import { evaluate } from "./context.ts";
import type { Context, Expression } from "./types.ts";

export interface Expectation {
  that: Expression<unknown>;
  message: Expression<string>;
}

/** The message of each condition that this `output` breaks. */
export function brokenExpectations(at: Context, expect: readonly Expectation[], output: Json | undefined): string[] {
  return expect.flatMap(({ that, message }) =>
    evaluate(at, that, { output }) ? [] : evaluate(at, message, { output }),
  );
}
