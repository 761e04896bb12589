import type { Located } from "../../diagnostics/diagnostic.ts";
import type { Expression, Field, Flow, Step } from "../../resolve/model.ts";
import type { Knowledge, Results } from "./results.ts";

export type EachStep = Extract<Step, { kind: "each" }>;

/** What an expression can read where it stands. */
export interface Scope {
  owner: "flow" | "gate" | "extension" | "subject";
  inputs: Field[];
  state: Field[];
  /** The lists around it, innermost first, each with the step that holds it. A list's `result` has none, and for its `finally` it is `over`. */
  lists: { results: Results; reader?: Step; over?: true }[];
  /** The flow's services; those that have been started here; and those that the steps around it name in `uses`. */
  services?: { known: string[]; running: string[]; uses: Located<string>[]; flow: Flow };
  /** The `each` steps around it, innermost first. */
  loops: EachStep[];
  /** Inside `expect`: what the agent step or the review declares. */
  answer?: { fields: Field[] | undefined };
  /** The conditions that held on the way in, outermost first. */
  guards: Guard[];
}

export interface Guard {
  expression: Expression;
  /** A `set` may have run since it held. */
  stateMayDiffer: boolean;
}

interface SeenStep {
  step: Step;
  /** The `parallel` steps around it. */
  within: Step[];
  knowledge: Knowledge;
}

export function findStep({ lists }: Scope, id: string): SeenStep | undefined {
  for (const { results, reader, over } of lists) {
    const member = results.members.get(id);
    if (!member) continue;
    // A list may have ended anywhere, and in any way.
    const knowledge: Knowledge = over
      ? { kind: "result", certain: false, passed: false }
      : results.knowledge(member, reader);
    return { step: member.step, within: member.within, knowledge };
  }
  return undefined;
}

export function stepIds({ lists }: Scope): string[] {
  return lists.flatMap(({ results }) => [...results.members.keys()]);
}
