/**
 * Claude Code asks the person before it touches a file outside the project, and refuses where nobody can be asked. The
 * project's own copies are outside it, so this has it treat them as it treats the project.
 */
import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { DIALECTS } from "#hosts/dialects.ts";
import { judge } from "#policy/judge.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { findCopy, projectOf } from "#workspace/copy-folders.ts";
import { factsAt } from "../facts.ts";
import { readInstalledRules } from "../installed.ts";
import { placeIn } from "../place.ts";
import type { ToolEvent } from "./event.ts";

const READING_TOOLS = ["Read", "Glob", "Grep"];

/** Answers a request for permission only if the project itself would have needed none. Otherwise the person decides. */
export async function admitCopy(root: string, event: ToolEvent): Promise<object | undefined> {
  const { tool_name: tool, tool_input: input, permission_suggestions: suggestions = [] } = event;
  if (!READING_TOOLS.includes(tool) && event.permission_mode !== "acceptEdits") return undefined;
  // A request that comes of an `ask` rule suggests no way around it.
  if (suggestions.length === 0) return undefined;
  const path = input.file_path ?? input.notebook_path ?? input.path;
  if (typeof path !== "string" || !isAbsolute(path)) return undefined;
  const copy = findCopy(path);
  if (!copy || projectOf(copy.owner) !== projectOf(realpathSync(root))) return undefined;
  // The host protects some hidden files in the project too. This also refuses what leads out of the copy.
  const parts = [path, resolveLinks(path)].flatMap((file) => relative(copy.top, file).split(sep));
  if (parts.some((part) => part.startsWith(".")) || (await anyRuleObjects(root, event))) return undefined;

  const updatedPermissions = [{ type: "addDirectories", directories: [copy.top], destination: "session" }];
  return {
    hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow", updatedPermissions } },
  };
}

async function anyRuleObjects(root: string, event: ToolEvent): Promise<boolean> {
  const { call, folder } = DIALECTS.claude.read({ ...event });
  const { rules, gates } = readInstalledRules(join(root, HOSTS.claude.hookFolder));
  const place = placeIn(root, folder);
  return (await judge(call, rules, place, factsAt(place, gates))).some(({ action }) => action !== "warn");
}

function resolveLinks(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  return join(resolveLinks(dirname(path)), basename(path));
}
