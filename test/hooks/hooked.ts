/** A project whose installed hooks are started as each host starts them: by the entries in its settings file. */
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { HOSTS } from "#protocol/hosts.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";

const eventName = (host, event) => HOSTS[host].hookEvents[event === "start" ? "session-start" : event];

/** The text of an event as `host` sends it. */
export function payloadOf(host, event, fields, { chat = "chat-1", cwd }) {
  const hook_event_name = eventName(host, event);
  const own = {
    cursor: { conversation_id: chat, cursor_version: "3.30.14", hook_event_name, cwd: "" },
    gemini: { session_id: chat, cwd, hook_event_name, timestamp: "2026-12-29T17:33:06.476Z" },
    copilot: { sessionId: chat, timestamp: 1798565614491, cwd },
  };
  return JSON.stringify({ ...(own[host] ?? { session_id: chat, hook_event_name, cwd }), ...fields });
}

export function shellFields(host, command, cwd = "") {
  const own = {
    cursor: { tool_name: "Shell", tool_input: { command, cwd } },
    gemini: { tool_name: "run_shell_command", tool_input: { command, dir_path: cwd || undefined } },
    copilot: { toolName: "bash", toolArgs: { command, description: "A command" } },
    opencode: { tool_name: "bash", tool_input: { command, workdir: cwd || undefined } },
  };
  return own[host] ?? { tool_name: "Bash", tool_input: { command } };
}

export function writeFields(host, path, content = "x\n") {
  const patch = () =>
    `*** Begin Patch\n*** Add File: ${path}\n${content.trimEnd().replace(/^/gm, "+")}\n*** End Patch\n`;
  if (host === "codex") return { tool_name: "apply_patch", tool_input: { command: patch() } };
  const own = {
    gemini: { tool_name: "write_file", tool_input: { file_path: path, content } },
    copilot: { toolName: "create", toolArgs: { path, file_text: content } },
    opencode: { tool_name: "write", tool_input: { filePath: path, content } },
  };
  return own[host] ?? { tool_name: "Write", tool_input: { file_path: path, content } };
}

/** What any host's reply comes to: `deny`, `ask`, `hold`, `tell` or `none`, and its text. */
function meaningOf(reply) {
  const { permissionDecision, permissionDecisionReason, additionalContext } = reply?.hookSpecificOutput ?? reply ?? {};
  if (reply?.decision === "deny") return { answer: "deny", text: reply.reason };
  const held = reply?.reason ?? reply?.followup_message;
  const text = permissionDecisionReason ?? additionalContext ?? reply?.agent_message ?? reply?.additional_context;
  return {
    answer: permissionDecision ?? reply?.permission ?? (held ? "hold" : text ? "tell" : "none"),
    text: held ?? text,
  };
}

export class Hooked extends Sandbox {
  static installed(files) {
    const sandbox = new Hooked({ ...STARTER, ...files });
    sandbox.must("install");
    sandbox.commit();
    return sandbox;
  }

  copy() {
    const copy = new Hooked({}, { git: false });
    cpSync(this.root, copy.root, { recursive: true });
    return copy;
  }

  /** An environment whose PATH has what the scripts need, with `shell` as `sh`, and no Node. */
  withoutNode(shell = "sh") {
    const bin = this.path(`../only-${shell}`);
    mkdirSync(bin);
    for (const [name, program] of Object.entries({ sh: shell, cat: "cat", grep: "grep", mkdir: "mkdir" })) {
      symlinkSync(this.exec("sh", ["-c", `command -v ${program}`]).stdout.trim(), `${bin}/${name}`);
    }
    return { PATH: bin };
  }

  /** The program, arguments and options with which the host starts a hook. */
  launch(host, event, { cwd = ".", env = {} } = {}) {
    const { id, hookSettings, hookFolder, hooksArePlugin, projectVariable } = HOSTS[host];
    if (hooksArePlugin) {
      const script = this.path(`${hookFolder}/${event === "start" ? "session-start" : event}.sh`);
      return ["sh", [script, id], { cwd, env }];
    }
    const [entry] = JSON.parse(this.read(hookSettings)).hooks[eventName(host, event)];
    const { command, bash } = entry.hooks?.[0] ?? entry;
    const project = projectVariable && { [projectVariable]: this.root };
    // The others start hooks in the project's root.
    const inChatFolder = host === "claude" || host === "codex";
    return ["sh", ["-c", command ?? bash], { cwd: inChatFolder ? cwd : ".", env: { ...project, ...env } }];
  }

  fire(host, event, fields = {}, options = {}) {
    const { chat, cwd = ".", input = payloadOf(host, event, fields, { chat, cwd: this.path(cwd) }) } = options;
    const [program, args, how] = this.launch(host, event, options);
    const { exit, stdout, stderr } = this.exec(program, args, { ...how, input });
    if (exit !== 0) throw new Error(`The ${event} hook of ${host} exited with ${exit}: ${stderr}`);
    const reply = stdout === "" ? undefined : JSON.parse(stdout);
    return { reply, stderr, ...meaningOf(reply) };
  }

  /** Asks the guard about a shell line, which is never run. */
  tryShell(host, command, options = {}) {
    return this.fire(host, "guard", shellFields(host, command, options.cwd && this.path(options.cwd)), options);
  }

  tryWrite(host, name, options = {}) {
    return this.fire(host, "guard", writeFields(host, this.path(name), options.content), options);
  }

  /** `tries` is how often the stop has been held in this turn. */
  tryStop(host, tries = 0, options = {}) {
    const fields = host === "cursor" ? { status: "completed", loop_count: tries } : { stop_hook_active: tries > 0 };
    return this.fire(host, "stop", { ...fields, ...options.fields }, options);
  }
}
