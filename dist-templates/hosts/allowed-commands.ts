/** What a headless agent may run on a host that has no sandbox. Each such host has its own form for these rules. */
import { sep } from "node:path";
import type { SyntaxNode } from "unbash";
import type { CliRequest } from "./driver.ts";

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

export interface Commands {
  allowed: string[] | "any";
  denied: string[];
  /** The guard hook is all that limits the agent. */
  needsGuard?: boolean;
}

/** For a host that does not know by itself which commands only read. */
export const READING_COMMANDS = [
  ..."ls cat head tail wc grep diff pwd cd echo".split(" "),
  ..."status diff log show blame grep ls-files rev-parse merge-base".split(" ").map((verb) => `git ${verb}`),
];

export interface CommandPattern {
  text: string;
  /** Further arguments may follow. */
  open: boolean;
}

/** A project that sets `shell` gets just that. Without it, a writer gets what ordinary work needs. */
export function commandsOf({ effect, context, role, policiesHold }: CliRequest): Commands {
  const { shell, checks } = context.workflow;
  if (shell === "all") return { allowed: "any", denied: [] };
  const own = (role.tools ?? []).flatMap((tool) => /^Bash\((.+)[ :]\*\)$/.exec(tool)?.[1] ?? []);
  if (shell !== undefined || effect.access === "read")
    return { allowed: [...(shell ?? []), ...checks, ...own], denied: [] };

  // A denial would beat the rule that allows a check, or one of the role's own.
  const asked = [...checks, ...(role.tools ?? [])];
  const denied = OUTWARD_COMMANDS.filter((command) => !asked.some((text) => text.includes(command)));
  if (policiesHold) return { allowed: "any", denied, needsGuard: true };
  return { allowed: [...EVERYDAY_PROGRAMS, ...checks, ...own], denied };
}

export function noteOn({ allowed, denied }: Commands): string {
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

/** Each command of a list or pipe needs its own rule. Those get no further arguments, or `x | sh` would allow `sh *`. */
export async function patternsOf(lines: string[]): Promise<CommandPattern[]> {
  const { parse } = await import("unbash");
  return lines.flatMap((line) => {
    const parts = simpleCommands(parse(line)).map(({ pos, end }) => line.slice(pos, end));
    const open = parts.length <= 1;
    return [line.trim(), ...(open ? [] : parts)].map((text) => ({ text, open }));
  });
}

/** The end of the path of `run.dir`, which an agent may name from wherever it works. */
export function artifactsEnding({ artifacts }: CliRequest["context"]): string {
  return artifacts.split(sep).slice(-2).join("/");
}

/** Text as a regular expression, for RE2 and for `grep -E`. */
export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[{|]/g, "\\$&");
}

function simpleCommands(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "Statement") return simpleCommands(node.command);
  if (node.type === "Subshell") return simpleCommands(node.body);
  return "commands" in node ? node.commands.flatMap(simpleCommands) : [node];
}
