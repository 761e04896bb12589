import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { writeWhole } from "#system/files.ts";
import { commandsOf, noteOn } from "../allowed-commands.ts";
import { type CliEnding, type Driver, troubleIn } from "../driver.ts";
import { jsonIn, promptWithSchema } from "../schema-in-prompt.ts";
import { findSetting } from "../settings.ts";
import { policyOf } from "./policy.ts";
import { hooksSwitchedOff, settingsFiles, userFolder } from "./settings.ts";

interface GeminiEvent {
  type?: string;
  model?: string;
  role?: string;
  content?: string;
  message?: string;
  status?: string;
  error?: { type?: string; message?: string };
  tool_id?: string;
  tool_name?: string;
  parameters?: { command?: string; file_path?: string };
  stats?: { total_tokens?: number; models?: Record<string, { total_tokens?: number }> };
}

/** Its message leaves the HTTP status out. It exits with that status, of which the system keeps the last byte. */
const STATUSES = [401, 408, 429, 500, 502, 503, 504];

const IGNORED_FILES =
  "Your read_file tool refuses files that git ignores, such as those in .opc/runs/. Use `cat` for those.";

export const gemini: Driver<GeminiEvent> = {
  // It has no command that tells, and a key may also lie in a .env file.
  readiness: async () => (process.env.GEMINI_API_KEY ? { signedIn: true } : {}),

  hooksSwitchedOff,

  async invocation(request) {
    const { effect, context, role, log } = request;
    const commands = commandsOf(request);
    const policy = `${log}.policy.toml`;
    writeWhole(policy, await policyOf(request, commands));
    // It splits these at commas, which the project's own path may hold.
    const fromTree = (path: string): string => relative(effect.tree ?? context.root, path);
    const args = [
      ...["--output-format", "stream-json", "--approval-mode", "default"],
      ...[fromTree(policy), ...ownPolicies(context.root)].flatMap((path) => ["--policy", path]),
      ...(effect.tree ? ["--include-directories", fromTree(context.folder)] : []),
      ...(role.model ? ["--model", role.model] : []),
    ];
    const prompt = `${effect.prompt}\n\n${noteOn(commands)} ${IGNORED_FILES}`;
    // `--skip-trust` would run the agent and skip the project's hooks.
    const env = { GEMINI_CLI_TRUST_WORKSPACE: "true" };
    return { args, env, stdin: withoutMentions(promptWithSchema({ ...effect, prompt })) };
  },

  read(events, exit) {
    const closing = events.findLast(({ type }) => type === "result");
    const used = Object.entries(closing?.stats?.models ?? {});
    // With the model `auto`, a small one picks the model that does the work.
    const [busiest] = used.toSorted(([, one], [, other]) => (other.total_tokens ?? 0) - (one.total_tokens ?? 0));
    const model = busiest?.[0] ?? events.find(({ type }) => type === "init")?.model;
    if (!closing) return { model };
    const tokens = closing.stats?.total_tokens;
    return { model, tokens, ending: endingOf(events, closing, exit?.code), denied: deniedCalls(events) };
  },
};

/** `--policy` takes the place of the person's own rules, so they are named again. */
function ownPolicies(root: string): string[] {
  const named = settingsFiles(root).flatMap((file) => findSetting([file], "policyPaths")?.value ?? []);
  return named.length > 0 ? named.map(String) : [join(userFolder(), "policies")].filter((path) => existsSync(path));
}

/** Gemini CLI pastes in any file that is named after an `@`, and no hook sees that. */
function withoutMentions(prompt: string): string {
  if (!prompt.includes("@")) return prompt;
  return `${prompt.replaceAll("@", "\\@")}\nOne backslash was added before each at sign above. It is not part of the text.\n`;
}

function endingOf(events: GeminiEvent[], closing: GeminiEvent, code: number | undefined): CliEnding {
  if (closing.status === "success") {
    // The pieces of its last message are those since its last tool call, or since a hook held its stop.
    const last = events.slice(events.findLastIndex(({ type }) => type !== "message" && type !== "result") + 1);
    const raw = last.map(({ role, content = "" }) => (role === "assistant" ? content : "")).join("");
    return { kind: "answered", reply: jsonIn(raw), raw };
  }
  const message =
    closing.error?.message ?? events.findLast(({ type }) => type === "error")?.message ?? "It gave no reason.";
  if (!message.includes("API Error")) return { kind: "lost", message };
  const status = STATUSES.find((known) => known % 256 === code);
  // The advice that it adds to a rate limit speaks of signing in.
  return { kind: /QuotaError/.test(closing.error?.type ?? "") ? "outage" : troubleIn(message, status), message };
}

function deniedCalls(events: GeminiEvent[]): string[] {
  const refused = events.filter(({ error }) => error?.message?.includes("denied by policy"));
  const ids = new Set(refused.map(({ tool_id }) => tool_id));
  return events
    .filter(({ type, tool_id }) => type === "tool_use" && ids.has(tool_id))
    .map(({ tool_name, parameters }) => parameters?.command ?? `${tool_name} ${parameters?.file_path ?? ""}`.trim());
}
