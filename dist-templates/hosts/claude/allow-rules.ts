import type { SyntaxNode } from "unbash";
import type { HostCall } from "../driver.ts";

/** Claude Code itself allows commands that only read, git's among them, and knows their flags better than a rule can. */
export async function allowRules({ context, role }: HostCall): Promise<string[]> {
  const { shell, checks } = context.workflow;
  const commands = shell === "all" ? undefined : await commandPatterns([...shell, ...checks]);
  return [
    ...(commands?.map((pattern) => rule("Bash", pattern)) ?? ["Bash"]),
    // Two slashes mark an absolute path.
    rule("Edit", `/${context.artifacts.replace(/[*?[\]]/g, "\\$&")}/**`),
    ...(role.tools ?? []),
  ];
}

function rule(tool: string, pattern: string): string {
  return `${tool}(${pattern.replace(/[\\()]/g, "\\$&")})`;
}

/** Each command of a list or pipe needs its own rule. Those get no further arguments, or `x | sh` would allow `sh *`. */
async function commandPatterns(lines: string[]): Promise<string[]> {
  const { parse } = await import("unbash");
  return lines.flatMap((line) => {
    const parts = simpleCommands(parse(line)).map(({ pos, end }) => line.slice(pos, end));
    return [line.trim(), ...(parts.length > 1 ? parts : [`${line.trim()} *`])];
  });
}

function simpleCommands(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "Statement") return simpleCommands(node.command);
  if (node.type === "Subshell") return simpleCommands(node.body);
  return "commands" in node ? node.commands.flatMap(simpleCommands) : [node];
}
