/** The `subject` of a flow, which is needed before its script starts. */
import type { JsonObject } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import { EXIT, OpcError } from "./errors.ts";
import { evaluateInRealm, runInRealm } from "./timed-realm.ts";

const LONGEST_MS = 5000;

export function subjectOf({ name, subject }: Workflow, inputs: JsonObject): string | undefined {
  if (subject === undefined) return undefined;
  let text: string | undefined;
  let problem = "It took too long.";
  runInRealm(() => {
    try {
      text = evaluateInRealm<(inputs: JsonObject) => string>(subject)(inputs);
    } catch (error) {
      problem = (error as Error).message;
    }
  }, LONGEST_MS);
  if (text !== undefined) return text;
  throw new OpcError(
    "invalid-input",
    `The subject of ${name} cannot be made from these inputs. ${problem}`,
    EXIT.usage,
  );
}
