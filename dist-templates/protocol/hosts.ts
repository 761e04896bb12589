/** What differs between hosts, as data. Code asks a record what its host can do, never which host it is. */
import type { HookEvent } from "./hook-events.ts";

export const HOST_IDS = ["claude", "cursor", "codex", "gemini", "copilot", "opencode"] as const;
export type HostId = (typeof HOST_IDS)[number];

/** For a project that names none. It never grows, or an upgrade would add files to such a project. */
export const DEFAULT_HOSTS: readonly HostId[] = ["claude", "cursor", "codex"];

export interface HostTool {
  kind: "shell" | "patch" | "write" | "delete" | "read" | "other";
  /** Claude Code's names for the same thing. A rule may use those for every host. */
  also?: readonly string[];
}

/** The keys under which a host's tools take each part of their input. The first one that is set counts. */
export interface InputKeys {
  /** A shell line, or a patch. */
  command: readonly string[];
  /** Where a command runs, when not in the chat's folder. */
  folder: readonly string[];
  path: readonly string[];
  /** The whole new text of a file. */
  content: readonly string[];
  /** The two sides of an edit. */
  oldText: readonly string[];
  newText: readonly string[];
}

/** Paths are from the project root, with `/`. */
export interface Host {
  id: HostId;
  title: string;

  /** The names that its command line goes by, newest first. */
  programs: readonly string[];
  install: string;
  signIn: string;
  /** What the person must still do after `opc install`. */
  afterInstall: string;
  /** For a host that skips a hook until a person has approved it: how to do that. */
  approveHooks?: string;

  /** Its folder in a project, which need not be named after it. */
  folder: string;
  /** What shows that a project uses it. What many tools read, as AGENTS.md and .github/, does not. */
  signsOfUse: readonly string[];
  /** Where opc installs agents, skills and workflows beside the user's own, under the names `opc` and `opc-*`. */
  sharedFolders: readonly string[];
  /** The file that its hook entries are merged into, or opc's plugin. */
  hookSettings: string;
  /** Other files of a project that can switch its hooks off. */
  hookSwitches?: readonly string[];
  /** A tool that searches the project for a relative path that does not exist, and edits what it finds. */
  searchingTool?: string;
  /** When a chat runs no project hooks, for a host that cannot be asked about that. */
  skipsHooks?: string;
  /** It starts no commands, so a plugin, which is all opc's, starts them. */
  hooksArePlugin?: boolean;
  /** Where opc's hook scripts and their code are installed. They take the project root to be two levels up. */
  hookFolder: string;

  /** The variable in which a hook finds the project root. */
  projectVariable?: string;
  /** The variable in which a command finds the id of the chat that ran it. */
  chatVariable?: string;
  /** A variable that it sets for its agent's commands, and that only says that they run under this host. */
  markerVariable?: string;
  /** Any of these tells a command that it runs in the host's sandbox. */
  sandboxVariables?: readonly string[];

  /** Its own names for the events. */
  hookEvents: Record<HookEvent, string>;
  /** For a host that also runs other hosts' hooks: a key that only its own payloads have. */
  payloadMarker?: string;
  /** For a host that runs another's hooks in that one's dialect: whose, and a key that it adds to their payloads. */
  imitates?: { host: HostId; marker: string };
  /** Its own tools that its hooks are known to see. */
  tools: Record<string, HostTool>;
  /** The keys under which a payload has the tool's name and its input. */
  callKeys: { name: string; input: string };
  inputKeys: InputKeys;
  /** Whether its hooks see the tools that `tools` leaves out. */
  showsEveryTool: boolean;
  /** For a host that does not say which server an MCP tool belongs to: what it writes before the tool's name. */
  serverlessMcpPrefix?: string;
  /** For a host that has its own way to write `mcp__SERVER__TOOL`: what stands before the server, and after it. */
  mcpSpelling?: readonly [string, string];
  /** Whether a hook can put a question to the person. */
  canAsk: boolean;
  /** Whether the agent hears from a hook that lets the call go ahead. */
  passesWarnings: boolean;
  /** Whether a hook can keep a turn from ending. */
  holdsStops: boolean;
  /** Whether opc runs its headless agents in a sandbox. Otherwise they get rules for what they may run. */
  hasSandbox: boolean;
  /** Whether it runs Workflow scripts itself. */
  runsWorkflows: boolean;
}

const CLAUDE_EVENTS = { guard: "PreToolUse", stop: "Stop", "session-start": "SessionStart", result: "PostToolUse" };

const CLAUDE_CALL_KEYS = { name: "tool_name", input: "tool_input" };

const CLAUDE_INPUT_KEYS: InputKeys = {
  command: ["command"],
  folder: [],
  path: ["file_path", "notebook_path", "path"],
  content: ["content"],
  oldText: ["old_string"],
  newText: ["new_string", "new_source"],
};

const COPILOT_INPUT_KEYS: InputKeys = {
  ...CLAUDE_INPUT_KEYS,
  path: [...CLAUDE_INPUT_KEYS.path, "paths"],
  content: ["content", "file_text"],
  oldText: ["old_string", "old_str"],
  newText: ["new_string", "new_source", "new_str"],
};

const like = (kind: HostTool["kind"], ...also: string[]): HostTool => ({ kind, also });
const SHELL = like("shell", "Bash");
const WRITE = like("write", "Write");
const EDIT = like("write", "Edit");
const PATCH = like("patch", "Edit", "Write");
const READ = like("read", "Read");
const GREP = like("read", "Grep");
const AGENT = like("other", "Agent");
const FETCH = like("other", "WebFetch");
const SEARCH = like("other", "WebSearch");

export const HOSTS: Record<HostId, Host> = {
  claude: {
    id: "claude",
    title: "Claude Code",
    programs: ["claude"],
    install: "npm install -g @anthropic-ai/claude-code",
    signIn: "Run `claude` and sign in, or set ANTHROPIC_API_KEY.",
    afterInstall: "Start a new Claude Code session in this folder, and trust the folder if it asks.",
    folder: ".claude",
    signsOfUse: [".claude/", "CLAUDE.md", "CLAUDE.local.md"],
    sharedFolders: [".claude/agents", ".claude/skills", ".claude/workflows"],
    hookSettings: ".claude/settings.json",
    hookSwitches: [".claude/settings.local.json"],
    hookFolder: ".claude/opc",
    projectVariable: "CLAUDE_PROJECT_DIR",
    chatVariable: "CLAUDE_CODE_SESSION_ID",
    markerVariable: "CLAUDECODE",
    hookEvents: CLAUDE_EVENTS,
    callKeys: CLAUDE_CALL_KEYS,
    tools: {
      Bash: { kind: "shell" },
      PowerShell: SHELL,
      Monitor: { kind: "shell" },
      Write: { kind: "write" },
      Edit: { kind: "write" },
      MultiEdit: EDIT,
      NotebookEdit: { kind: "write" },
      Read: { kind: "read" },
      Grep: { kind: "read" },
    },
    // Copilot CLI runs these hooks with Claude Code's tool names, but keeps its own keys.
    inputKeys: COPILOT_INPUT_KEYS,
    showsEveryTool: true,
    canAsk: true,
    passesWarnings: true,
    holdsStops: true,
    hasSandbox: false,
    runsWorkflows: true,
  },
  cursor: {
    id: "cursor",
    title: "Cursor",
    programs: ["agent", "cursor-agent"],
    install: "Cursor's own installer for its CLI",
    signIn: "Run `agent login`, or set CURSOR_API_KEY.",
    afterInstall: "Open this folder in Cursor as a trusted workspace, and start a new chat.",
    folder: ".cursor",
    signsOfUse: [".cursor/", ".cursorrules", ".cursorignore"],
    sharedFolders: [".cursor/agents", ".cursor/skills"],
    hookSettings: ".cursor/hooks.json",
    hookFolder: ".cursor/opc",
    projectVariable: "CURSOR_PROJECT_DIR",
    hookEvents: { guard: "preToolUse", stop: "stop", "session-start": "sessionStart", result: "postToolUse" },
    payloadMarker: "cursor_version",
    callKeys: CLAUDE_CALL_KEYS,
    tools: {
      Shell: SHELL,
      Write: { kind: "write" },
      StrReplace: EDIT,
      ApplyPatch: PATCH,
      Delete: { kind: "delete" },
      Read: { kind: "read" },
      Grep: { kind: "read" },
      Task: AGENT,
    },
    inputKeys: { ...CLAUDE_INPUT_KEYS, folder: ["cwd", "working_directory"], content: ["content", "contents"] },
    showsEveryTool: false,
    serverlessMcpPrefix: "MCP:",
    canAsk: false,
    passesWarnings: false,
    holdsStops: true,
    hasSandbox: true,
    runsWorkflows: false,
  },
  codex: {
    id: "codex",
    title: "Codex",
    programs: ["codex"],
    install: "npm install -g @openai/codex",
    signIn: "Run `codex login`.",
    afterInstall:
      "Start `codex` in this folder, trust it, and approve opc's hooks under /hooks. " +
      "Until then Codex skips them in silence.",
    approveHooks: "Start `codex` in this project, trust the folder, and approve opc's hooks under /hooks.",
    folder: ".codex",
    signsOfUse: [".codex/", "AGENTS.override.md"],
    sharedFolders: [".codex/agents", ".codex/skills"],
    hookSettings: ".codex/hooks.json",
    hookFolder: ".codex/opc",
    chatVariable: "CODEX_SESSION_ID",
    // The first on macOS, and the second wherever its sandbox cuts off the network.
    sandboxVariables: ["CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
    hookEvents: CLAUDE_EVENTS,
    callKeys: CLAUDE_CALL_KEYS,
    tools: {
      Bash: { kind: "shell" },
      apply_patch: PATCH,
      spawn_agent: AGENT,
      collaborationspawn_agent: AGENT,
    },
    inputKeys: CLAUDE_INPUT_KEYS,
    showsEveryTool: false,
    canAsk: false,
    passesWarnings: true,
    holdsStops: true,
    hasSandbox: true,
    runsWorkflows: false,
  },
  gemini: {
    id: "gemini",
    title: "Gemini CLI",
    programs: ["gemini"],
    install: "npm install -g @google/gemini-cli",
    signIn: "Run `gemini` and sign in, or set GEMINI_API_KEY.",
    afterInstall:
      "Start `gemini` in this folder, trust it, and accept opc's agents. Under --skip-trust it skips the hooks.",
    folder: ".gemini",
    signsOfUse: [".gemini/settings.json", ".gemini/commands/", ".gemini/skills/", "GEMINI.md", ".geminiignore"],
    sharedFolders: [".gemini/agents", ".gemini/skills"],
    hookSettings: ".gemini/settings.json",
    searchingTool: "replace",
    skipsHooks: "in an untrusted folder, or under --skip-trust",
    hookFolder: ".gemini/opc",
    markerVariable: "GEMINI_CLI",
    hookEvents: { ...CLAUDE_EVENTS, guard: "BeforeTool", stop: "AfterAgent", result: "AfterTool" },
    callKeys: CLAUDE_CALL_KEYS,
    tools: {
      run_shell_command: SHELL,
      write_file: WRITE,
      replace: EDIT,
      read_file: READ,
      grep_search: GREP,
      invoke_agent: AGENT,
      web_fetch: FETCH,
      google_web_search: SEARCH,
    },
    inputKeys: { ...CLAUDE_INPUT_KEYS, folder: ["dir_path"], path: ["file_path", "dir_path"] },
    showsEveryTool: true,
    mcpSpelling: ["mcp_", "_"],
    // Headless, it would wait for the answer for ever, and a hook cannot tell whether anybody is there.
    canAsk: false,
    passesWarnings: false,
    holdsStops: true,
    hasSandbox: false,
    runsWorkflows: false,
  },
  copilot: {
    id: "copilot",
    title: "Copilot CLI",
    programs: ["copilot"],
    install: "npm install -g @github/copilot",
    signIn: "Run `copilot login`, or set COPILOT_GITHUB_TOKEN.",
    afterInstall: "Start `copilot` in this folder, and trust it. Until then it skips the hooks in silence.",
    folder: ".github",
    signsOfUse: [".github/copilot-instructions.md", ".github/instructions/", ".github/agents/", ".github/hooks/"],
    sharedFolders: [".github/agents", ".github/skills"],
    hookSettings: ".github/hooks/opc.json",
    hookSwitches: [".github/copilot/settings.local.json", ".github/copilot/settings.json"],
    skipsHooks: "in an untrusted folder",
    hookFolder: ".github/opc",
    projectVariable: "COPILOT_PROJECT_DIR",
    chatVariable: "COPILOT_AGENT_SESSION_ID",
    hookEvents: { guard: "preToolUse", stop: "agentStop", "session-start": "sessionStart", result: "postToolUse" },
    imitates: { host: "claude", marker: "timestamp" },
    callKeys: { name: "toolName", input: "toolArgs" },
    tools: {
      bash: SHELL,
      powershell: SHELL,
      create: WRITE,
      edit: EDIT,
      apply_patch: PATCH,
      view: READ,
      grep: GREP,
      rg: GREP,
      task: AGENT,
      web_fetch: FETCH,
      web_search: SEARCH,
    },
    inputKeys: COPILOT_INPUT_KEYS,
    showsEveryTool: true,
    mcpSpelling: ["", "-"],
    canAsk: true,
    passesWarnings: true,
    holdsStops: true,
    hasSandbox: false,
    runsWorkflows: false,
  },
  opencode: {
    id: "opencode",
    title: "OpenCode",
    programs: ["opencode"],
    install: "npm install -g opencode-ai",
    signIn: "Run `opencode auth login`.",
    afterInstall: "Start `opencode` anew in this folder.",
    folder: ".opencode",
    signsOfUse: [".opencode/", "opencode.json", "opencode.jsonc"],
    sharedFolders: [".opencode/agents", ".opencode/skills", ".opencode/plugins"],
    hookSettings: ".opencode/plugins/opc-hooks.js",
    hooksArePlugin: true,
    hookFolder: ".opencode/opc",
    // The plugin sets it.
    chatVariable: "OPENCODE_SESSION_ID",
    hookEvents: CLAUDE_EVENTS,
    callKeys: CLAUDE_CALL_KEYS,
    tools: {
      bash: SHELL,
      write: WRITE,
      edit: EDIT,
      apply_patch: PATCH,
      read: READ,
      grep: GREP,
      task: AGENT,
      webfetch: FETCH,
      websearch: SEARCH,
    },
    inputKeys: {
      command: ["command", "patchText"],
      folder: ["workdir"],
      path: ["filePath", "path"],
      content: ["content"],
      oldText: ["oldString"],
      newText: ["newString"],
    },
    showsEveryTool: true,
    canAsk: false,
    passesWarnings: true,
    holdsStops: false,
    hasSandbox: false,
    runsWorkflows: false,
  },
};

export const ALL_HOSTS: readonly Host[] = Object.values(HOSTS);

/** The host of a chat that gives its commands no id: one that sets its marker, else one that sets nothing at all. */
export function hostOfUnnamedChat(env: Record<string, string | undefined>): HostId | undefined {
  const unnamed = ALL_HOSTS.filter(({ chatVariable }) => !chatVariable);
  const marked = unnamed.find(({ markerVariable }) => markerVariable && env[markerVariable]);
  return (marked ?? unnamed.find(({ markerVariable }) => !markerVariable))?.id;
}
