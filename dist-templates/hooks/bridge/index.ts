/** The hook that serves opc's scripts in Claude Code's Workflow tool, which has no shell and no files of its own. */
import { explainError } from "#system/errors.ts";
import { sealAnswer } from "./answer.ts";
import { recordApiError } from "./api-error.ts";
import type { ToolEvent } from "./event.ts";
import { sealLaunch } from "./launch.ts";

/** The reply to one payload. To PreToolUse it is nothing, another input or a denial. Never `allow`, which skips the person's say. */
export async function serveBridge(root: string, payload: string): Promise<object | undefined> {
  const reply = (fields: object): object => ({ hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } });
  try {
    const event: ToolEvent = JSON.parse(payload);
    if (event.hook_event_name === "PermissionRequest") return await answerRequest(root, event);
    if (event.hook_event_name === "StopFailure") return await noteFailure(root, event);
    const updatedInput = await replacement(root, event);
    return updatedInput && reply({ updatedInput });
  } catch (error) {
    return reply({ permissionDecision: "deny", permissionDecisionReason: explainError(error).message });
  }
}

/** If this fails, the person is asked. */
async function answerRequest(root: string, event: ToolEvent): Promise<object | undefined> {
  const { admitCopy } = await import("./copy-access.ts");
  return admitCopy(root, event).catch(() => undefined);
}

/** If this fails, the next relay records the call as lost. */
function noteFailure(root: string, event: ToolEvent): Promise<undefined> {
  return recordApiError(root, event).then(
    () => undefined,
    () => undefined,
  );
}

async function replacement(root: string, event: ToolEvent): Promise<object | undefined> {
  if (event.tool_name === "Workflow") return sealLaunch(root, event);
  return event.tool_name === "StructuredOutput" ? sealAnswer(root, event) : undefined;
}
