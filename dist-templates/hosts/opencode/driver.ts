import { parseJson } from "#protocol/json.ts";
import { sum } from "#system/amounts.ts";
import { commandsOf, noteOn } from "../allowed-commands.ts";
import { type CliEnding, type Driver, troubleIn } from "../driver.ts";
import { jsonIn, promptWithSchema } from "../schema-in-prompt.ts";
import { AGENT, configOf } from "./config.ts";

interface OpenCodeEvent {
  type?: string;
  error?: { name?: string; data?: { message?: string; statusCode?: number } };
  part?: {
    text?: string;
    reason?: string;
    cost?: number;
    tokens?: { total?: number };
    tool?: string;
    state?: { error?: string; input?: { command?: string; filePath?: string } };
  };
  // The rest is from the reporter in config.ts.
  providerID?: string;
  modelID?: string;
  message?: string;
  /** When it will try again. */
  next?: number;
}

/** OpenCode waits as long as a server asks, even for days. Past this, the run sleeps instead. */
const LONGEST_WAIT_MS = 60_000;

const PLUGIN_SWITCHES = ["OPENCODE_PURE", "OPENCODE_DISABLE_PROJECT_CONFIG"];

export const opencode: Driver<OpenCodeEvent> = {
  // Each of its providers has a sign-in of its own, and some need none.
  readiness: async () => ({}),

  hooksSwitchedOff() {
    const name = PLUGIN_SWITCHES.find((variable) => /^(1|true)$/i.test(process.env[variable] ?? ""));
    return name && `Unset ${name}.`;
  },

  async invocation(request) {
    const { effect, context, role } = request;
    const commands = commandsOf(request);
    const args = [
      // Without `--dir` it goes by PWD, which is where opc was started. A title spares a call to the model.
      ...["run", "--format", "json", "--agent", AGENT, "--dir", effect.tree ?? context.root],
      ...["--title", `opc ${effect.ticket}`],
      ...(role.model ? ["--model", role.model] : []),
    ];
    const stdin = promptWithSchema({ ...effect, prompt: `${effect.prompt}\n\n${noteOn(commands)}` });
    return { args, stdin, env: { OPENCODE_CONFIG_CONTENT: await configOf(request, commands) } };
  },

  read(events, exit) {
    const chosen = events.find(({ type }) => type === "model");
    const steps = events.filter(({ type }) => type === "step_finish").map(({ part }) => part);
    return {
      ending: endingOf(events, exit !== undefined),
      model: chosen && `${chosen.providerID}/${chosen.modelID}`,
      tokens: sum(steps.map((step) => step?.tokens?.total)),
      // It gives 0 for a model whose price it does not know.
      cost: sum(steps.map((step) => step?.cost)) || undefined,
      denied: events.flatMap(({ part }) => {
        const { error = "", input } = part?.state ?? {};
        if (!/^The user (has specified a rule|rejected permission)/.test(error)) return [];
        return input?.command ?? `${part?.tool} ${input?.filePath ?? ""}`.trim();
      }),
    };
  },

  unreachable(events) {
    const { type, message, next = 0 } = events.at(-1) ?? {};
    const wait = next - Date.now();
    if (type !== "retry" || wait < LONGEST_WAIT_MS) return undefined;
    return `${message} (try again in ${Math.ceil(wait / 1000)} seconds)`;
  },
};

/** It has no closing event. A step that stops may also be the summary of a long conversation, after which it goes on. */
function endingOf(events: OpenCodeEvent[], hasExited: boolean): CliEnding | undefined {
  const last = events.findLast(({ type }) => type === "error" || type?.startsWith("step_"));
  if (last?.error) {
    const { message = last.error.name ?? "It gave no reason.", statusCode } = last.error.data ?? {};
    return hasExited ? { kind: troubleIn(message, statusCode), message } : undefined;
  }
  if (last?.part?.reason !== "stop") return undefined;
  const step = events.slice(events.findLastIndex(({ type }) => type === "step_start"));
  const raw = step.map(({ type, part }) => (type === "text" ? part?.text : "")).join("");
  return hasExited || parseJson(raw) !== undefined ? { kind: "answered", reply: jsonIn(raw), raw } : undefined;
}
