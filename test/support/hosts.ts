/** Puts a real agent CLI on a sandbox's PATH, with a made-up key and a mock model as their only server. */
import { spawn } from "node:child_process";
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

export function useCopilot(sandbox, model) {
  link(sandbox, "copilot", join(PACKAGES, `@github/copilot-${process.platform}-${process.arch}/copilot`));
  Object.assign(sandbox.env, {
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
