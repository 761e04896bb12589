/** Runs a program inside Claude Code's Workflow tool, where a hook stands in for the runtime. */
import { asToolInput, offeredSchema } from "#protocol/answers.ts";
import {
  type Launch,
  type LostCall,
  type News,
  RELAY_AGENT,
  type RelayReply,
  writeBridgeTicket,
} from "#protocol/bridge.ts";
import type { AgentEffect, Answer, Effect } from "#protocol/effects.ts";
import type { Port } from "#protocol/port.ts";
import type { Schema } from "#protocol/schema.ts";
import { messageOf } from "./context.ts";
import { runProgram } from "./start.ts";
import type { Program } from "./types.ts";

declare const opc: Port | undefined;
declare const args: { opc?: Launch } | undefined;
declare function agent(prompt: string, options: object): Promise<RelayReply | null>;
declare function setTimeout(callback: (value: unknown) => void, milliseconds: number): unknown;
declare function log(text: string): void;

const RELAY_TRIES = 3;
/** A rate limit keeps the relay's own model from answering too. Once that has answered, these waits are worth it. */
const RELAY_BACKOFF_SECONDS = [2, 10, 30, 60, 120, 300, 600];
/** Each sleep costs a call of the relay agent. After a longer one, or so many, the run is left to a later command. */
const LONGEST_SLEEP_MS = 30 * 60_000;
const MOST_SLEEPS = 120;

/** opc's own runtime gives the script a port. The Workflow tool gives it `args` and `agent`. */
export function runAnywhere(program: Program): Promise<object> {
  if (typeof opc !== "undefined") return runProgram(program, opc);
  const launch = args?.opc;
  if (launch?.run && launch.seal) return runNatively(program, launch);
  const message =
    "Nothing was run, because opc's hooks are off. Run `opc install claude`, start Claude Code at the project's " +
    "root with hooks enabled, and try again. `opc doctor` shows what is wrong.";
  return Promise.resolve({ status: "refused", message });
}

/** Every answer, an agent's too, is taken from the journal through the relay. What `agent()` returns is never used. */
async function runNatively(program: Program, launch: Launch): Promise<object> {
  const answers = new Map<string, Answer>();
  const open = new Map<string, { effect: Effect; resolve(answer: Answer): void }>();
  const perform = (effect: Effect): Promise<Answer> =>
    new Promise((resolve) => {
      const answer = answers.get(effect.ticket);
      if (answer) resolve(answer);
      else open.set(effect.ticket, { effect, resolve });
    });
  /** The calls that the runtime may not know the end of yet, by ticket and attempt. */
  const calls = new Map<string, Promise<void>>();
  const ended = new Set<string>();
  const lost: LostCall[] = [];

  for (let cursor = 0, sleeps = 0, started = false; ; started = true) {
    const reported = [...ended];
    const news = await askRelay(launch, cursor, lost.splice(0), started ? [...RELAY_BACKOFF_SECONDS] : []);
    if (typeof news === "string") return { run: launch.run, status: "interrupted", message: news };
    cursor = news.cursor;
    for (const key of reported) calls.delete(key);
    for (const [ticket, answer] of news.answers) {
      answers.set(ticket, answer);
      open.get(ticket)?.resolve(answer);
      open.delete(ticket);
    }
    if (!started) void runProgram(program, { ...news.start, perform, watch: () => {} });
    // The steps use no timers, so by the time one fires they have gone as far as these answers take them.
    await new Promise((resolve) => setTimeout(resolve, 0));

    for (const { ticket, attempt, note, call } of news.work) {
      const effect = call ?? open.get(ticket)?.effect;
      const key = `${ticket} ${attempt}`;
      if (effect?.kind !== "agent" || calls.has(key) || ended.has(key)) continue;
      const finish = (cause: string | undefined): void => {
        if (cause !== undefined) lost.push({ ticket, attempt, cause });
        ended.add(key);
      };
      calls.set(key, callRole(launch, effect, note).then(finish));
    }
    const { sleepMs = Infinity } = news;
    if (calls.size > 0) await Promise.race(calls.values());
    else if (sleepMs > LONGEST_SLEEP_MS || ++sleeps > MOST_SLEEPS) return news.state;
    else await new Promise((resolve) => setTimeout(resolve, sleepMs));
  }
}

/** Nothing if the hook recorded the agent's answer; else the cause, as far as a script is told it. */
async function callRole(launch: Launch, effect: AgentEffect, note: string | undefined): Promise<string | undefined> {
  const ticket = writeBridgeTicket({ run: launch.run, ticket: effect.ticket });
  const prompt = [effect.prompt, note, 'Also give the text after "Ticket:" as "ticket".', `Ticket: ${ticket}`];
  const options = {
    agentType: `opc-${effect.role}`,
    model: effect.modelChoice?.model?.claude,
    effort: effect.modelChoice?.effort,
    label: effect.address,
    phase: effect.phase,
    schema: asToolInput(withTicket(offeredSchema(effect.schema).properties)),
  };
  try {
    const reply = await agent(prompt.filter(Boolean).join("\n\n"), options);
    if (reply?.seal === launch.seal) return undefined;
    return reply ? "opc's hook did not see its answer: it crashed, timed out or is switched off" : "";
  } catch (error) {
    return messageOf(error).replace(/^agent\(.*?\): /, "");
  }
}

/** The news, or why there is none. Without the seal, a reply is something a model made up. */
async function askRelay(launch: Launch, cursor: number, lost: LostCall[], waits: number[]): Promise<News | string> {
  const ticket = writeBridgeTicket({ run: launch.run, cursor, lost });
  const prompt = `Answer at once, with the text after "Ticket:" as "ticket" and nothing else.\n\nTicket: ${ticket}`;
  const schema = withTicket({ news: { type: "string" }, error: { type: "string" } });
  let cause = "";
  for (let tries = 0; tries < RELAY_TRIES; tries++) {
    try {
      const reply = await agent(prompt, { agentType: RELAY_AGENT, label: "opc", schema });
      const seconds = reply ? undefined : waits.shift();
      if (seconds) {
        log(`Claude Code could not call the relay agent's model. Trying again in ${seconds} s.`);
        await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
        tries--;
      } else if (!reply) return noModel(launch);
      else if (reply.seal !== launch.seal) cause = "its hook crashed, timed out or is switched off";
      else if (reply.error) return reply.error;
      else if (reply.ticket === ticket && reply.news) return JSON.parse(reply.news);
      else cause = "the relay agent changed its ticket";
    } catch (error) {
      cause = messageOf(error);
    }
  }
  const hint = `Run \`opc doctor\`, then launch this again with { "resume": "${launch.run}" }, or run \`opc resume\`.`;
  return `The run did not finish, because opc could not be reached: ${cause}. ${hint}`;
}

function noModel({ run }: Launch): string {
  return (
    `The run did not finish, because the model of ${RELAY_AGENT} gave an API error, such as a usage limit, or that ` +
    "agent was skipped. Claude Code lists the error among this workflow's failures. Once it has passed, launch this " +
    `again with { "resume": "${run}" }, or run \`opc resume\`.`
  );
}

function withTicket(fields: Record<string, Schema> | undefined): Schema {
  const ticket: Schema = { type: "string", description: 'The text after "Ticket:" on the last line of your task.' };
  const seal: Schema = { type: "string", description: "Leave this out." };
  return { type: "object", properties: { ...fields, ticket, seal }, required: ["ticket"], additionalProperties: false };
}
