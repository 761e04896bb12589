import type { HookEvent } from "./hook-events.ts";

export const HOST_IDS = ["claude", "cursor", "codex"] as const;
export type HostId = (typeof HOST_IDS)[number];

/** What differs between hosts. Code asks a record what its host can do, never which host it is. */
export interface Host {
  id: HostId;
  title: string;
  /** The names that its command line goes by, newest first. */
  programs: readonly string[];
  install: string;
  signIn: string;
  /** The folder of a project that holds its agents and skills. */
  folder: string;
  /** The file that its hook entries are merged into. */
  hookSettings: string;
  /** Where opc's hook scripts and their code are installed. */
  hookFolder: string;
  /** Its own names for the events. */
  hookEvents: Record<HookEvent, string>;
  /** The variable in which a hook finds the project root. */
  projectVariable?: string;
  /** The variable in which a command finds the id of the chat that ran it. */
  chatVariable?: string;
  /** Whether a hook can put a question to the person. */
  canAsk: boolean;
  /** Whether it runs Workflow scripts itself. */
  runsWorkflows: boolean;
}

export const HOSTS: Record<HostId, Host> = {
  claude: {
    id: "claude",
    title: "Claude Code",
    programs: ["claude"],
    install: "npm install -g @anthropic-ai/claude-code",
    signIn: "Run `claude` and sign in, or set ANTHROPIC_API_KEY.",
    folder: ".claude",
    hookSettings: ".claude/settings.json",
    hookFolder: ".claude/opc",
    hookEvents: { guard: "PreToolUse", stop: "Stop", "session-start": "SessionStart" },
    projectVariable: "CLAUDE_PROJECT_DIR",
    chatVariable: "CLAUDE_CODE_SESSION_ID",
    canAsk: true,
    runsWorkflows: true,
  },
  cursor: {
    id: "cursor",
    title: "Cursor",
    programs: ["agent", "cursor-agent"],
    install: "Cursor's own installer for its CLI",
    signIn: "Run `agent login`, or set CURSOR_API_KEY.",
    folder: ".cursor",
    hookSettings: ".cursor/hooks.json",
    hookFolder: ".cursor/opc",
    hookEvents: { guard: "preToolUse", stop: "stop", "session-start": "sessionStart" },
    projectVariable: "CURSOR_PROJECT_DIR",
    canAsk: false,
    runsWorkflows: false,
  },
  codex: {
    id: "codex",
    title: "Codex",
    programs: ["codex"],
    install: "npm install -g @openai/codex",
    signIn: "Run `codex login`.",
    folder: ".codex",
    hookSettings: ".codex/hooks.json",
    hookFolder: ".codex/opc",
    hookEvents: { guard: "PreToolUse", stop: "Stop", "session-start": "SessionStart" },
    chatVariable: "CODEX_SESSION_ID",
    canAsk: false,
    runsWorkflows: false,
  },
};
