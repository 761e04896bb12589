/** Puts a real agent CLI on a sandbox's PATH, with a made-up key and a mock model as their only server. */
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { REPOSITORY } from "./sandbox.ts";

const PROGRAMS = "test/hosts/programs";
const PACKAGES = join(REPOSITORY, PROGRAMS, "node_modules");

function link(sandbox, name, program) {
  if (!program || !existsSync(program)) throw new Error(`${name} is missing. Run: npm install --prefix ${PROGRAMS}`);
  mkdirSync(join(sandbox.home, "bin"), { recursive: true });
  symlinkSync(program, join(sandbox.home, "bin", name));
}

/** The platform package's own binary: `.bin/claude` is only a placeholder when npm skips install scripts. */
function claudeProgram() {
  const scope = join(PACKAGES, "@anthropic-ai");
  const names = existsSync(scope) ? readdirSync(scope).sort() : [];
  return names.map((name) => join(scope, name, "claude")).find((file) => existsSync(file));
}

export function useClaude(sandbox, model, { signedIn = true } = {}) {
  link(sandbox, "claude", claudeProgram());
  mkdirSync(join(sandbox.home, "tmp"), { recursive: true });
  Object.assign(sandbox.env, {
    TMPDIR: join(sandbox.home, "tmp"),
    CLAUDE_CONFIG_DIR: join(sandbox.home, ".claude"),
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_MAX_RETRIES: "0",
    ...(signedIn && { ANTHROPIC_API_KEY: "made-up" }),
  });
}

/** Codex's sandbox lets an agent write anywhere under /tmp, where these projects live, so that is switched off. */
export function useCodex(sandbox, model, { signedIn = true, trusted = true } = {}) {
  link(sandbox, "codex", join(PACKAGES, "@openai/codex/bin/codex.js"));
  Object.assign(sandbox.env, { CODEX_HOME: join(sandbox.home, ".codex"), MOCK_KEY: "made-up" });
  sandbox.write(
    join(sandbox.env.CODEX_HOME, "config.toml"),
    `
    model = "gpt-5.5"
    model_provider = "mock"
    approval_policy = "never"
    check_for_update_on_startup = false
    analytics.enabled = false
    features.plugins = false
    sandbox_workspace_write.exclude_slash_tmp = true

    [model_providers.mock]
    name = "mock"
    base_url = "${model.url}/v1"
    ${signedIn ? 'env_key = "MOCK_KEY"' : "requires_openai_auth = true"}
    wire_api = "responses"
    request_max_retries = 0
    stream_max_retries = 0

    [projects.${JSON.stringify(sandbox.root)}]
    ${trusted ? 'trust_level = "trusted"' : ""}
    `,
  );
}

/** Whatever a host sends elsewhere ends at the mock, which notes it. */
function trapStrays(sandbox, model) {
  Object.assign(sandbox.env, { HTTPS_PROXY: model.url, HTTP_PROXY: model.url, NO_PROXY: "127.0.0.1" });
}

/** These hosts unpack or compile themselves at their first start, which all tests can share. */
const CACHE = join(PACKAGES, ".cache");

export function useGemini(sandbox, model) {
  link(sandbox, "gemini", join(PACKAGES, "@google/gemini-cli/bundle/gemini.js"));
  trapStrays(sandbox, model);
  Object.assign(sandbox.env, {
    GEMINI_API_KEY: "made-up",
    GOOGLE_GEMINI_BASE_URL: model.url,
    GEMINI_CLI_NO_RELAUNCH: "true",
    NODE_COMPILE_CACHE: join(CACHE, "node"),
    // It writes a report there for each error.
    TMPDIR: join(sandbox.home, "tmp"),
  });
  mkdirSync(sandbox.env.TMPDIR, { recursive: true });
  sandbox.write("../.gemini/settings.json", {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    security: { auth: { selectedType: "gemini-api-key" } },
    model: { name: "gemini-3.8-flash" },
  });
}

/** Records in the scratch home that a person has accepted the project's agents, which Gemini CLI leaves out until then. */
export async function acceptGeminiAgents(sandbox) {
  const hashes = readdirSync(sandbox.path(".gemini/agents")).map((file) => [
    file.replace(/\.md$/, ""),
    createHash("sha256")
      .update(sandbox.read(`.gemini/agents/${file}`))
      .digest("hex"),
  ]);
  sandbox.write("../.gemini/acknowledgments/agents.json", { [sandbox.root]: Object.fromEntries(hashes) });
}

export function useOpenCode(sandbox, model) {
  link(sandbox, "opencode", join(PACKAGES, `opencode-${process.platform}-${process.arch}/bin/opencode`));
  trapStrays(sandbox, model);
  for (const name of ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"]) {
    sandbox.env[`OPENCODE_DISABLE_${name}`] = "true";
  }
  // It installs a package from npm into each folder of settings, and has no switch for that.
  sandbox.env.npm_config_offline = "true";
  // It unpacks a library there at each start.
  sandbox.env.TMPDIR = join(sandbox.home, "tmp");
  mkdirSync(sandbox.env.TMPDIR, { recursive: true });
  const limit = { context: 200_000, output: 8000 };
  const provider = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${model.url}/opencode`, apiKey: "made-up" },
    models: { usual: { tool_call: true, limit }, "gpt-5": { tool_call: true, limit } },
  };
  sandbox.write("../.config/opencode/opencode.json", {
    autoupdate: false,
    share: "disabled",
    snapshot: false,
    model: "mock/usual",
    enabled_providers: ["mock"],
    provider: { mock: provider },
  });
}

export function useCopilot(sandbox, model) {
  link(sandbox, "copilot", join(PACKAGES, `@github/copilot-${process.platform}-${process.arch}/copilot`));
  trapStrays(sandbox, model);
  Object.assign(sandbox.env, {
    COPILOT_PKG_CACHE_HOME: join(CACHE, "copilot"),
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
    COPILOT_PROVIDER_API_KEY: "made-up",
    COPILOT_MODEL: "mock",
  });
}

/** Records in the scratch configuration what a person's approval on Codex's /hooks screen would. */
export async function approveCodexHooks(sandbox) {
  const server = spawn("codex", ["app-server"], {
    cwd: sandbox.root,
    env: sandbox.env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const messages = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [sandbox.root] } },
  ];
  server.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
  const closed = once(server, "close");
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    for (const { key, currentHash } of result.data[0].hooks) {
      const approval = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
      appendFileSync(join(sandbox.env.CODEX_HOME, "config.toml"), approval);
    }
    server.stdin.end();
  }
  await closed;
}

/** One headless chat with Claude Code. `result` is its closing JSON. */
export async function askClaude(sandbox, prompt, args = []) {
  const done = await sandbox.start("claude", ["-p", "--output-format", "json", ...args], { input: prompt }).done;
  return { ...done, result: done.stdout === "" ? undefined : JSON.parse(done.stdout) };
}

/** One headless chat with Codex, in its workspace-write sandbox. */
export function askCodex(sandbox, prompt, args = []) {
  return sandbox.start("codex", ["exec", "--json", "-s", "workspace-write", ...args, "-"], { input: prompt }).done;
}

/** One headless chat with Copilot CLI, in which only a hook can refuse a tool. */
export function askCopilot(sandbox, prompt) {
  const args = ["--trust-folder", "--output-format", "json", "--no-ask-user", "--allow-all-tools"];
  return sandbox.start("copilot", args, { input: prompt }).done;
}

/** One headless chat with Gemini CLI, in which only a hook can refuse a tool. */
export function askGemini(sandbox, prompt) {
  const env = { GEMINI_CLI_TRUST_WORKSPACE: "true" };
  return sandbox.start("gemini", ["--output-format", "stream-json", "--approval-mode", "yolo"], { input: prompt, env })
    .done;
}

export function askOpenCode(sandbox, prompt) {
  return sandbox.start("opencode", ["run", "--format", "json", "--title", "A chat"], { input: prompt }).done;
}
