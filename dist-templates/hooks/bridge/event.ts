/** The part of Claude Code's PreToolUse, PermissionRequest and StopFailure payloads that the bridge reads. */
export interface ToolEvent {
  hook_event_name?: string;
  session_id: string;
  cwd: string;
  tool_name: string;
  tool_input: Record<string, unknown>;
  permission_mode?: string;
  permission_suggestions?: unknown[];
  agent_type?: string;
  agent_id?: string;
  model?: string;
  transcript_path?: string;
  /** For StopFailure: the kind of API error, such as `rate_limit`, and its text. */
  error?: string;
  last_assistant_message?: string;
}
