/** One request to a role, resends included. */
import type { AgentAnswer, AgentEffect } from "#protocol/effects.ts";
import type { Finding } from "#protocol/findings.ts";
import { MAX_ATTEMPTS } from "#protocol/limits.ts";
import type { Schema } from "#protocol/schema.ts";
import { refreshChange } from "./change-files.ts";
import { blocked, evaluate, perform, runtime, someOf } from "./context.ts";
import { type Brief, composePrompt, describeChange, resendSection, section } from "./prompts.ts";
import type { Context, Ending, Role, RoleCall } from "./types.ts";

interface AgentRequest<Reply> extends Omit<RoleCall, "prompt">, Brief {
  role: string;
  purpose: AgentEffect["purpose"];
  /** The answer's fields besides `summary`. */
  fields: Record<string, Schema>;
  optional?: boolean;
  findings?: number;
  /** What is wrong with an answer that fits the schema. Anything listed sends it back. */
  objections(reply: Reply): string[] | Promise<string[]>;
  /** Is given the findings of an answer that does not fit the schema. */
  onInvalid?(reported: Finding[]): Promise<unknown>;
}

/** A refusal has an `answer` when the agent itself said that it is blocked. */
type AgentOutcome<Reply> = { reply: Reply } | { refusal: Ending; answer?: object };

export async function requestAgent<Reply>(at: Context, request: AgentRequest<Reply>): Promise<AgentOutcome<Reply>> {
  const { purpose, role, via, modelChoice, timeoutMs, findings } = request;
  const definition = roleOf(at, role);
  const prompt = composePrompt(at, role, definition, request);
  const schema: Schema = {
    type: "object",
    properties: { summary: { type: "string", description: "What you did or found, briefly." }, ...request.fields },
    required: ["summary", ...(request.optional ? [] : Object.keys(request.fields))],
    additionalProperties: false,
  };
  const effect = {
    purpose,
    role,
    access: definition.access,
    schema,
    findings,
    via,
    modelChoice,
    timeoutMs,
    phase: at.visit.phase,
  };

  let problems: string[] = [];
  let resend = "";
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const answer = (await perform(at, { kind: "agent", ...effect, prompt: prompt + resend })) as AgentAnswer;
    if (definition.access === "write") {
      at.branch.passed = undefined;
      if (at.change) await refreshChange(at);
    }
    if ("unavailable" in answer) return { refusal: { ...blocked(at, answer.unavailable), halts: true } };
    if ("lost" in answer) return { refusal: blocked(at, `${role} gave no answer: ${answer.lost}`) };
    if ("reply" in answer && answer.reply.blocked !== undefined) {
      return { refusal: blocked(at, `${role} cannot go on: ${answer.reply.blocked}`), answer: answer.reply };
    }
    if ("invalid" in answer && answer.reported) await request.onInvalid?.(answer.reported);
    problems = "reply" in answer ? await request.objections(answer.reply as Reply) : answer.invalid;
    if ("reply" in answer && problems.length === 0) return { reply: answer.reply as Reply };
    resend = resendSection("reply" in answer ? JSON.stringify(answer.reply) : answer.raw, problems);
  }
  return { refusal: blocked(at, `${role} gave no valid answer in ${MAX_ATTEMPTS} tries: ${problems.join(" ")}`) };
}

export function roleName(at: Context, role: RoleCall["role"]): string {
  return typeof role === "string" ? role : evaluate(at, role);
}

export function roleOf(at: Context, name: string): Role {
  const role = Object.hasOwn(at.program.roles, name) ? at.program.roles[name] : undefined;
  if (!role) throw new Error(`The role "${name}" is not part of this build.`);
  return role;
}

/** The halt that is due if files have changed since `snapshot`, when only `read` roles were at work. */
export async function tamperingSince(at: Context, snapshot: string): Promise<Ending | undefined> {
  const { changed } = await runtime(at, { kind: "edits", snapshot });
  if (changed.length === 0) return undefined;
  const reason = `Files changed while a role that may only read was at work: ${someOf(changed)}.`;
  return { ...blocked(at, `${reason} Look at them and undo what should not be there, then retry.`), halts: true };
}

/** Makes a request. A `read` role is shown the change, and is held to reading. */
export async function requestWatched<Reply>(at: Context, request: AgentRequest<Reply>): Promise<AgentOutcome<Reply>> {
  if (roleOf(at, request.role).access === "write") return requestAgent(at, request);
  const change = await runtime(at, { kind: "change", since: at.since, globs: [], patch: true });
  const shown = change.total > 0 ? section("The change so far", describeChange(change)) : [];
  const outcome = await requestAgent(at, { ...request, material: [...request.material, ...shown] });
  const refusal = await tamperingSince(at, change.snapshot);
  return refusal ? { refusal } : outcome;
}
