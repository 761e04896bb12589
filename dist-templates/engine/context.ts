import { ticketStem } from "#protocol/address.ts";
import type { Answer, Effect, RuntimeEffect, RuntimeResults } from "#protocol/effects.ts";
import type { RunFinding } from "#protocol/findings.ts";
import type { JsonObject } from "#protocol/json.ts";
import { MAX_CHANGE_FILES } from "#protocol/limits.ts";
import { conform, type Schema } from "#protocol/schema.ts";
import type { Context, Ending, Expression } from "./types.ts";

type Request<E> = E extends Effect ? Omit<E, "ticket" | "address" | "tree"> : never;

/** Asks the world for something. The ticket comes from the address and a count, never from timing. */
export function perform(at: Context, request: Request<Effect>): Promise<Answer> {
  const main = ["agent", "command", "scan"].includes(request.kind);
  const stem = ticketStem(at.address) + (main ? "" : `=${request.kind}`);
  const number = (at.tickets.get(stem) ?? 0) + 1;
  at.tickets.set(stem, number);
  return at.port.perform({ ticket: `${stem}@${number}`, address: at.address, tree: at.tree, ...request } as Effect);
}

/** Has the runtime do something, and throws if it could not. */
export async function runtime<R extends Request<RuntimeEffect>>(
  at: Context,
  request: R,
): Promise<RuntimeResults[R["kind"]]> {
  const answer = await perform(at, request);
  if ("error" in answer) throw new Error(answer.error);
  return answer as RuntimeResults[R["kind"]];
}

export function inside(at: Context, id: string): Context {
  return { ...at, address: at.address === "" ? id : `${at.address}/${id}` };
}

export function evaluate<T>(at: Context, expression: Expression<T>, more?: object): T {
  const { frame, steps, branch, port, locals } = at;
  const names = { inputs: frame.inputs, state: frame.state, steps, deferred: branch.deferred, run: port.run };
  try {
    return expression({
      ...names,
      services: frame.services?.addresses(at.tree),
      change: at.change && readableChange(at.change),
      ...locals,
      ...more,
    });
  } catch (error) {
    throw new Error(`An expression failed: ${messageOf(error)}`);
  }
}

/** A change with too many files to list still has its `lines`. */
function readableChange({ paths, lines = 0 }: NonNullable<Context["change"]>): object {
  return {
    get files() {
      if (paths) return paths;
      const problem = `change.files holds at most ${MAX_CHANGE_FILES} files, and the change has more.`;
      throw new Error(`${problem} Have git ignore generated files, or read $OPC_CHANGED in a command.`);
    },
    lines,
  };
}

/** Fills in defaults, and throws where a value breaks a bound that the compiler could not check. */
export function conformed(schema: Schema | undefined, values: object, name: string): JsonObject {
  if (!schema) return {};
  const { value, problems } = conform(schema, values, name, "drop");
  if (problems.length > 0) throw new Error(problems.join(" "));
  return value as JsonObject;
}

/** Joins the pieces of a text. Lists and objects go in as JSON, and nothing is expanded again. */
export function asText(...parts: unknown[]): string {
  return parts.map((part) => (typeof part === "object" ? JSON.stringify(part) : String(part))).join("");
}

export function critical(at: Context, problem: string): RunFinding {
  return { severity: "critical", problem, address: at.address };
}

export function blocked(at: Context, reason: string): Ending {
  return { verdict: "blocked", findings: [critical(at, reason)], reason };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function notify(at: Context, notice: string): void {
  if (!at.visit.notices.includes(notice)) at.visit.notices.push(notice);
}

/** "a, b, c and 4 more". */
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, 10).join(", ");
  return names.length > 10 ? `${shown} and ${names.length - 10} more` : shown;
}
