import { asToolInput, offeredSchema } from "#protocol/answers.ts";
import { isRecord, parseJson } from "#protocol/json.ts";
import { claudeTools } from "#protocol/tools.ts";
import { sum } from "#system/amounts.ts";
import { type CliEnding, type Driver, troubleIn } from "../driver.ts";
import { query } from "../query.ts";
import { hooksSwitchedOff } from "./hooks.ts";
import { permissionsOf } from "./permissions.ts";

interface ModelUsage {
  inputTokens?: number;
  outputTokens?: number;
  cacheReadInputTokens?: number;
  cacheCreationInputTokens?: number;
}

interface ClaudeEvent {
  type?: string;
  subtype?: string;
  model?: string;
  is_error?: boolean;
  result?: string;
  errors?: string[];
  structured_output?: unknown;
  api_error_status?: number | null;
  total_cost_usd?: number;
  modelUsage?: Record<string, ModelUsage>;
  permission_denials?: { tool_name: string; tool_input?: { command?: string; file_path?: string } }[];
}

export const claude: Driver<ClaudeEvent> = {
  async readiness(program, root) {
    const status = parseJson(await query(program, ["auth", "status"], root));
    return isRecord(status) && typeof status.loggedIn === "boolean" ? { signedIn: status.loggedIn } : {};
  },

  hooksSwitchedOff,

  async invocation(request) {
    const { effect, context, role } = request;
    const { settings, note } = await permissionsOf(request);
    const flags = {
      "--output-format": "stream-json",
      "--json-schema": JSON.stringify(asToolInput(offeredSchema(effect.schema))),
      "--permission-mode": effect.access === "write" ? "acceptEdits" : "dontAsk",
      "--tools": claudeTools(effect.access, role.tools).join(","),
      // `--allowedTools` would split a command at its commas.
      "--settings": JSON.stringify(settings),
      "--add-dir": effect.tree && context.folder,
      "--model": role.model,
      "--effort": role.effort,
      "--max-turns": role.turns,
    };
    const given = Object.entries(flags).flatMap(([flag, value]) => (value ? [flag, String(value)] : []));
    return { args: ["-p", "--verbose", "--no-session-persistence", ...given], stdin: `${effect.prompt}\n\n${note}\n` };
  },

  read(events) {
    const result = events.findLast(({ type }) => type === "result");
    const started = events.find(({ subtype }) => subtype === "init");
    if (!result) return { model: modelName(started?.model) };
    // Each turn has a result, and a background task that finishes starts another turn.
    const later = events.slice(events.lastIndexOf(result) + 1);
    const hasGoneOn = later.some(({ type, subtype }) => type === "assistant" || subtype === "init");
    const usage = Object.entries(result.modelUsage ?? {});
    return {
      ending: hasGoneOn ? undefined : endingOf(result),
      model: modelName(started?.model ?? usage[0]?.[0]),
      tokens: sum(usage.map(([, used]) => tokensOf(used))),
      cost: result.total_cost_usd,
      denied: result.permission_denials?.map(
        ({ tool_name, tool_input }) => tool_input?.command ?? `${tool_name} ${tool_input?.file_path ?? ""}`.trim(),
      ),
    };
  },
};

/** Claude Code may add the size of the context, as in `[1m]`. That makes it no other model. */
export function modelName(reported: string | undefined): string | undefined {
  return reported?.replace(/\[\w+\]$/, "");
}

function tokensOf(used: ModelUsage): number {
  return sum([used.inputTokens, used.outputTokens, used.cacheReadInputTokens, used.cacheCreationInputTokens]);
}

/** `subtype` says "success" after an API error, and so does the exit code when the agent never answered. */
function endingOf(result: ClaudeEvent): CliEnding {
  const message = result.errors?.join(" ") || result.result || "It gave no reason.";
  if (result.subtype === "error_max_structured_output_retries") return { kind: "invalid", message };
  if (result.subtype !== "success") return { kind: "lost", message };
  if (!result.is_error) return { kind: "answered", reply: result.structured_output, raw: result.result ?? "" };

  const status = result.api_error_status;
  if (!status) return { kind: troubleIn(message), message };
  if (status === 401) return { kind: "signed-out", message };
  return { kind: status === 408 || status === 429 || status >= 500 ? "outage" : "refused", message };
}
