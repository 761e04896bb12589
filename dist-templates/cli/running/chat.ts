/** `opc start`, `opc next` and `opc submit`: a chat's agent hands each ticket to a subagent. */
import { createReadStream } from "node:fs";
import { viaCaller } from "#hosts/via.ts";
import { type HostId, hostOfUnnamedChat } from "#protocol/hosts.ts";
import { MAX_ANSWER_BYTES } from "#protocol/limits.ts";
import type { Builds } from "#runtime/builds.ts";
import { currentChat } from "#runtime/runs/actor.ts";
import { advance } from "#runtime/runs/advance.ts";
import { pruneGateRuns } from "#runtime/runs/gates.ts";
import { openRun } from "#runtime/runs/open.ts";
import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import type { RunMode } from "#runtime/runs/progress.ts";
import type { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { answerTooLarge, handOut, recordReply } from "#runtime/runs/tickets.ts";
import { workFiles, writePrompt } from "#runtime/runs/work-files.ts";
import { workOn } from "#runtime/runs/work-on.ts";
import { EXIT, errnoOf, OpcError } from "#system/errors.ts";
import { requireRoot } from "#system/project.ts";
import { workOrder } from "#views/terminal/chat.ts";
import { runSummary } from "#views/terminal/summary.ts";
import { respond } from "../program.ts";
import { EXITS, exitOf, loadRun, type RunOptions, refuseSpawnedAgent } from "./current-run.ts";
import type { RequestOptions } from "./request.ts";

interface ChatOptions extends RunOptions {
  host?: HostId;
  wait?: boolean;
}

export async function start(
  builds: Builds,
  name: string | undefined,
  text: string[],
  options: ChatOptions & RequestOptions & { gate?: string },
): Promise<void> {
  refuseSpawnedAgent("start a run");
  const root = requireRoot();
  const { gate } = options;
  if (gate !== undefined && name !== undefined) {
    throw new OpcError("usage", "Give a name or --gate, not both. A gate takes its inputs through -i.", EXIT.usage);
  }
  const { flowRequest, gateRequest } = await import("./request.ts");
  const request = await (gate === undefined
    ? flowRequest(builds, root, [name, ...text], options)
    : gateRequest(builds, root, gate, options));
  const run = await openRun(root, { ...request, mode: chatMode(options) });
  if (gate !== undefined) pruneGateRuns(root);
  await goOn(run, options);
}

export async function next(builds: Builds, options: ChatOptions): Promise<void> {
  refuseSpawnedAgent("take over a run");
  await goOn(await loadRun(builds, options), options);
}

export async function submit(
  builds: Builds,
  ticket: string,
  file: string | undefined,
  options: RunOptions,
): Promise<void> {
  refuseSpawnedAgent("submit an answer");
  const run = await loadRun(builds, { ...options, ticket });
  const source = file ?? (process.stdin.isTTY ? workFiles(run, ticket).answerFile : "-");
  const reply = await readAnswer(source);
  await run.refresh();
  if (run.progress.answers.has(ticket))
    process.stderr.write("That ticket was already answered, and its first answer stands.\n");
  await recordReply(run, ticket, reply);
  await goOn(run, options);
}

/** A command that cannot tell which chat it is in, such as one typed by a person, leaves the run with its owner. */
function chatMode({ host }: ChatOptions, last?: RunMode): RunMode {
  const owner = currentChat() ?? (last?.way === "chat" ? last : undefined);
  return { way: "chat", host: host ?? owner?.host, chat: owner?.chat };
}

export async function goOn(run: Run, options: ChatOptions): Promise<void> {
  // Handing out what a headless run is about to do itself would set two agents to one task.
  const elsewhere = isDrivenHeadless(run);
  if (!elsewhere) await workOn(run, (signal) => takeTurn(run, options, signal));
  const state = stateOf(run);
  const out =
    elsewhere || run.progress.mode.way !== "chat"
      ? []
      : state.work.filter(({ ticket }) => run.progress.inFlight.has(ticket));
  const work = out.map((item) => ({ ...item, ...writePrompt(run, item) }));
  const text = work.length > 0 ? workOrder(run, state, work) : runSummary(run, state);
  respond(options, { value: { ...state, work }, text, exit: work.length > 0 ? EXITS[state.status] : exitOf(run) });
}

async function takeTurn(run: Run, options: ChatOptions, signal: AbortSignal): Promise<void> {
  const last = run.progress.mode;
  const mode = chatMode(options, last);
  const isNew = last.way !== "chat" || last.chat !== mode.chat || last.host !== mode.host;
  if (isNew && !run.progress.paused) await run.takeOver(mode);
  const ownHost = mode.host ?? hostOfUnnamedChat(process.env);
  await advance(run, { via: ownHost && viaCaller(run, ownHost), sleep: options.wait, signal });
  await handOut(run);
}

async function readAnswer(file: string): Promise<unknown> {
  const refuse = (problem: string): OpcError => new OpcError("invalid-answer", `${problem} The ticket stays open.`);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > MAX_ANSWER_BYTES) throw answerTooLarge();
      chunks.push(chunk);
    }
  } catch (error) {
    if (errnoOf(error) === "ENOENT")
      throw refuse(`${file} does not exist. Save the subagent's JSON answer there, and submit again.`);
    throw errnoOf(error) ? Object.assign(error as Error, { path: file }) : error;
  }
  const where = file === "-" ? "The answer on stdin" : file;
  const text = new TextDecoder().decode(Buffer.concat(chunks)).trim();
  if (text === "")
    throw refuse(`${where} is empty. Give one JSON object, in a file named after the ticket or on stdin.`);
  try {
    // Models like to fence their JSON.
    return JSON.parse(/^```(?:json)?\r?\n(.*)```$/s.exec(text)?.[1] ?? text);
  } catch (error) {
    throw refuse(`${where} is not JSON: ${(error as Error).message}. Send one JSON object and nothing else.`);
  }
}
