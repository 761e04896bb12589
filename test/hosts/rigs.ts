/** What every-host.test.ts needs to know of each host. A new host adds a rig, and gets all the cases. */
import type { HostId } from "#protocol/hosts.ts";
import * as hosts from "#support/hosts.ts";
import { REPOSITORY } from "#support/sandbox.ts";

interface Rig {
  /** The npm package of the real program. Without one, a stand-in runs, and the hosts table says "read". */
  package?: string;
  /** Puts the program on the PATH, with the mock as its model. */
  use(sandbox, model): void;
  /** What a person does once, for the hooks and agents to be used. */
  approve?(sandbox): Promise<void>;
  /** One chat, in which only a hook refuses a call. */
  chat(sandbox, prompt): Promise<object>;
  /** A model for a role to name. */
  model: string;
  /** How its server says that the quota is used up until `time`, a full hour. */
  limit(time: number): object;
}

const secondsTo = (time) => Math.round((time - Date.now()) / 1000);
const limitUntil = (time) => ({
  status: 429,
  message: `You've hit your usage limit. Try again in ${secondsTo(time)} seconds.`,
});

export const RIGS: Record<HostId, Rig> = {
  claude: {
    package: "@anthropic-ai/claude-code",
    use: hosts.useClaude,
    chat: (sandbox, prompt) => hosts.askClaude(sandbox, prompt, ["--allowedTools", "Bash,Write"]),
    model: "claude-opus-4-6",
    limit: limitUntil,
  },
  cursor: {
    use(sandbox, model) {
      sandbox.addProgram("agent", `exec node '${REPOSITORY}/test/hosts/cursor-on-mock.mjs' "$@"`);
      Object.assign(sandbox.env, { CURSOR_API_KEY: "made-up", MOCK_URL: model.url });
    },
    chat: (sandbox, prompt) => sandbox.start("agent", ["-p"], { input: prompt }).done,
    model: "big",
    limit: limitUntil,
  },
  codex: {
    package: "@openai/codex",
    use: hosts.useCodex,
    approve: hosts.approveCodexHooks,
    chat: (sandbox, prompt) => hosts.askCodex(sandbox, prompt, ["--enable", "multi_agent_v2"]),
    model: "gpt-5.6-sol",
    limit: (time) => ({ ...limitUntil(time), error: { type: "usage_limit_reached", resets_at: time / 1000 } }),
  },
  gemini: {
    package: "@google/gemini-cli",
    use: hosts.useGemini,
    approve: hosts.acceptGeminiAgents,
    chat: hosts.askGemini,
    model: "gemini-2.5-pro",
    limit: (time) => ({
      status: 429,
      message: `You have exhausted your capacity on this model. Your quota will reset after ${secondsTo(time)}s.`,
    }),
  },
  copilot: {
    package: "@github/copilot",
    use: hosts.useCopilot,
    chat: hosts.askCopilot,
    model: "other",
    limit: (time) => ({ ...limitUntil(time), headers: { "retry-after": secondsTo(time) } }),
  },
  opencode: {
    package: "opencode-ai",
    use: hosts.useOpenCode,
    chat: hosts.askOpenCode,
    model: "mock/gpt-5",
    limit: (time) => ({
      status: 429,
      message: "Too many requests.",
      error: { type: "GoUsageLimitError" },
      headers: { "retry-after": secondsTo(time) },
    }),
  },
};
