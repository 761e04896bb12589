import { homedir } from "node:os";
import { join } from "node:path";
import { parseJson } from "#protocol/json.ts";
import { sum } from "#system/amounts.ts";
import { readTextIfPresent } from "#system/files.ts";
import { commandsOf, noteOn } from "../allowed-commands.ts";
import { type CliEnding, type Driver, troubleIn } from "../driver.ts";
import { jsonIn, promptWithSchema } from "../schema-in-prompt.ts";
import { allHooksDisabled } from "../settings.ts";
import { permissionFlags } from "./permissions.ts";

interface CopilotEvent {
  type?: string;
  /** Only a subagent's events have one. */
  agentId?: string;
  exitCode?: number;
  data?: {
    content?: string;
    model?: string;
    message?: string;
    statusCode?: number;
    toolCallId?: string;
    toolName?: string;
    arguments?: { command?: string; path?: string };
    error?: { code?: string; message?: string };
  };
}

interface UsageFile {
  modelMetrics?: Record<string, { usage?: { inputTokens?: number; outputTokens?: number } }>;
}

const usageFile = (log: string): string => `${log}.usage.json`;

export const copilot: Driver<CopilotEvent> = {
  // AWS has a `copilot` too.
  isOwnVersion: (printed) => /GitHub Copilot/i.test(printed),

  // It has no command that tells. With a provider of one's own, it needs no sign-in.
  readiness: async () => (process.env.COPILOT_PROVIDER_BASE_URL ? { signedIn: true } : {}),

  hooksSwitchedOff(root) {
    const user = process.env.COPILOT_HOME ?? join(homedir(), ".copilot");
    const project = [".github/copilot", ".claude"].flatMap((folder) =>
      ["settings.local.json", "settings.json"].map((name) => join(root, folder, name)),
    );
    return allHooksDisabled([...project, join(user, "settings.json"), join(user, "config.json")]);
  },

  async invocation(request) {
    const { effect, context, role, log } = request;
    const commands = commandsOf(request);
    const args = [
      // Without trust it would run the agent and skip the project's hooks.
      ...["--trust-folder", "--output-format", "json", "--no-ask-user"],
      ...["--usage-output-file", usageFile(log)],
      ...(effect.tree ? ["--add-dir", context.folder] : []),
      ...(role.model ? ["--model", role.model] : []),
      ...(role.effort ? ["--reasoning-effort", role.effort] : []),
      ...(await permissionFlags(request, commands)),
    ];
    return { args, stdin: promptWithSchema({ ...effect, prompt: `${effect.prompt}\n\n${noteOn(commands)}` }) };
  },

  read(all, exit) {
    const events = all.filter(({ agentId }) => !agentId);
    const last = events.findLast(({ type }) => type === "assistant.message")?.data;
    const closing = events.findLast(({ type }) => type === "result");
    if (!closing) return { model: last?.model };
    const raw = last?.content ?? "";
    const ending: CliEnding = closing.exitCode === 0 ? { kind: "answered", reply: jsonIn(raw), raw } : failure(events);
    return { model: last?.model, ending, tokens: exit && tokensIn(usageFile(exit.log)), denied: deniedCalls(all) };
  },
};

function failure(events: CopilotEvent[]): CliEnding {
  const { message, statusCode } = events.findLast(({ type }) => type === "session.error")?.data ?? {};
  return message ? { kind: troubleIn(message, statusCode), message } : { kind: "lost", message: "It gave no reason." };
}

/** Its events count no tokens. */
function tokensIn(file: string): number | undefined {
  const metrics = (parseJson(readTextIfPresent(file) ?? "") as UsageFile | undefined)?.modelMetrics;
  return metrics && sum(Object.values(metrics).flatMap(({ usage }) => [usage?.inputTokens, usage?.outputTokens]));
}

function deniedCalls(events: CopilotEvent[]): string[] {
  const refused = events.filter(({ data }) => data?.error?.code === "denied" && !data.error.message?.includes("hook"));
  const ids = new Set(refused.map(({ data }) => data?.toolCallId));
  return events
    .filter(({ type, data }) => type === "tool.execution_start" && ids.has(data?.toolCallId))
    .map(({ data }) => data?.arguments?.command ?? `${data?.toolName} ${data?.arguments?.path ?? ""}`.trim());
}
