/** The part of Claude Code's PreToolUse payload that the bridge reads. */
export interface ToolEvent {
  session_id: string;
  cwd: string;
  tool_name: string;
  tool_input: Record<string, unknown>;
  permission_mode?: string;
  agent_type?: string;
  model?: string;
}
