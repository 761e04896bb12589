/** The permission rules of a headless Claude Code agent. By itself it allows the commands that only read. */
import { HOSTS } from "#protocol/hosts.ts";
import { commandsOf, noteOn, patternsOf } from "../allowed-commands.ts";
import type { CliRequest } from "../driver.ts";
import { hookCommand } from "./hooks.ts";

/** The value of `--settings`, and a note for the prompt that says the same to the agent. */
export async function permissionsOf(request: CliRequest): Promise<{ settings: object; note: string }> {
  const { context, role } = request;
  const commands = commandsOf(request);
  const { allowed, denied, needsGuard } = commands;
  const allow = [
    ...(allowed === "any" ? ["Bash"] : await shellRules(allowed)),
    // Two slashes mark an absolute path.
    rule("Edit", `/${context.artifacts.replace(/[*?[\]]/g, "\\$&")}/**`),
    ...(role.tools ?? []),
  ];
  // One invalid value in the project's settings switches their hooks off in silence. An equal command runs only once.
  const guard = { type: "command", command: hookCommand("guard"), onFailure: "block" };
  const hooks = needsGuard ? { [HOSTS.claude.hookEvents.guard]: [{ hooks: [guard] }] } : undefined;
  return { settings: { permissions: { allow, deny: await shellRules(denied) }, hooks }, note: noteOn(commands) };
}

function rule(tool: string, pattern: string): string {
  return `${tool}(${pattern.replace(/[\\()]/g, "\\$&")})`;
}

async function shellRules(lines: string[]): Promise<string[]> {
  const patterns = await patternsOf(lines);
  return patterns.flatMap(({ text, open }) => (open ? [text, `${text} *`] : text)).map((text) => rule("Bash", text));
}
