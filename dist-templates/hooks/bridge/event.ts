/** The part of Claude Code's PreToolUse and PermissionRequest payloads that the bridge reads. */
export interface ToolEvent {
  hook_event_name?: string;
  session_id: string;
  cwd: string;
  tool_name: string;
  tool_input: Record<string, unknown>;
  permission_mode?: string;
  permission_suggestions?: unknown[];
  agent_type?: string;
  model?: string;
}
