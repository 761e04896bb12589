/**
 * What a headless Claude Code agent may run. Unlike the other hosts it has no sandbox, so opc gives it permission
 * rules. By itself it allows the commands that only read.
 */
import type { SyntaxNode } from "unbash";
import { HOSTS } from "#protocol/hosts.ts";
import type { CliRequest } from "../driver.ts";
import { hookCommand } from "./hooks.ts";

const PUBLISHERS = ["npm", "pnpm", "yarn", "bun", "cargo", "uv", "poetry"];

/** For a writer that no policy binds. */
const EVERYDAY_PROGRAMS = [
  ...PUBLISHERS,
  ..."node npx tsc deno python python3 pip pytest ruff mypy go gofmt make cmake".split(" "),
  ..."mvn ./mvnw gradle ./gradlew dotnet ruby bundle rake php composer".split(" "),
  ..."mv cp mkdir touch rm".split(" "),
  "git mv",
];

/** These reach past the project, so a writer gets them only when the project's settings say so. */
const OUTWARD_COMMANDS = ["git push", "sudo", ...PUBLISHERS.map((program) => `${program} publish`)];

interface Commands {
  allowed: string[] | "any";
  denied: string[];
  /** The guard hook is all that limits the agent. */
  needsGuard?: boolean;
}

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

/** A project that sets `shell` gets just that. Without it, a writer gets what ordinary work needs. */
function commandsOf({ effect, context, role, policiesHold }: CliRequest): Commands {
  const { shell, checks } = context.workflow;
  if (shell === "all") return { allowed: "any", denied: [] };
  if (shell !== undefined || effect.access === "read") return { allowed: [...(shell ?? []), ...checks], denied: [] };

  // A denial would beat the rule that allows a check, or one of the role's own.
  const asked = [...checks, ...(role.tools ?? [])];
  const denied = OUTWARD_COMMANDS.filter((command) => !asked.some((text) => text.includes(command)));
  if (policiesHold) return { allowed: "any", denied, needsGuard: true };
  return { allowed: [...EVERYDAY_PROGRAMS, ...checks], denied };
}

function noteOn({ allowed, denied }: Commands): string {
  const list = (commands: string[]): string => commands.map((command) => `\`${command.trim()}\``).join(", ");
  const sentences = [
    allowed === "any"
      ? "You may run any command that this project's policies allow."
      : `You may run commands that only read${allowed.length > 0 ? `, and these: ${list(allowed)}` : ""}.`,
    denied.length > 0 && `You may not run ${list(denied)}.`,
    "Nobody is there to approve more. If you need a command that is refused, say so in your answer.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function rule(tool: string, pattern: string): string {
  return `${tool}(${pattern.replace(/[\\()]/g, "\\$&")})`;
}

/** Each command of a list or pipe needs its own rule. Those get no further arguments, or `x | sh` would allow `sh *`. */
async function shellRules(lines: string[]): Promise<string[]> {
  const { parse } = await import("unbash");
  const patterns = lines.flatMap((line) => {
    const parts = simpleCommands(parse(line)).map(({ pos, end }) => line.slice(pos, end));
    return [line.trim(), ...(parts.length > 1 ? parts : [`${line.trim()} *`])];
  });
  return patterns.map((pattern) => rule("Bash", pattern));
}

function simpleCommands(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "Statement") return simpleCommands(node.command);
  if (node.type === "Subshell") return simpleCommands(node.body);
  return "commands" in node ? node.commands.flatMap(simpleCommands) : [node];
}
