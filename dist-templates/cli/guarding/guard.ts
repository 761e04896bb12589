import { type Directories, UNKNOWN } from "#policy/act.ts";
import { ALWAYS_ON } from "#policy/always-on.ts";
import { judge, type Ruling } from "#policy/judge.ts";
import { showPath } from "#policy/paths.ts";
import { readCall, shellCall, type ToolCall, writeCall } from "#policy/tools.ts";
import { HOSTS } from "#protocol/hosts.ts";
import type { Builds } from "#runtime/builds.ts";
import { count } from "#system/amounts.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { requireRoot } from "#system/project.ts";
import { oneLine, plain } from "#system/terminal.ts";
import { indent, label } from "#views/terminal/parts.ts";
import type { Reply } from "../program.ts";
import { strongestOf, surroundings } from "./rulings.ts";

interface GuardOptions {
  write?: string;
  read?: string;
  tool?: string;
}

const EXITS = { deny: EXIT.failed, ask: EXIT.waiting, warn: EXIT.ok };

export async function guard(builds: Builds, words: string[], options: GuardOptions): Promise<Reply> {
  const call = callOf(words, options, builds.program);
  const root = requireRoot();
  const manifest = await builds.manifest(root);
  const { dirs, facts } = surroundings(builds, root, manifest);
  const rulings = await judge(call, manifest.rules, dirs, facts);
  const [strongest] = rulings;
  const value = strongestOf(rulings);
  if (!strongest) {
    const tried = `${count(manifest.rules.length, "rule")} of this project, and the ${ALWAYS_ON.length} that are always on`;
    const more = manifest.rules.length === 0 ? "\nAdd `safety` under `use.policies` in .opc/opc.yaml to begin." : "";
    return { value, text: `${label("none", "green")}No rule objects. Tried: ${tried}.${more}` };
  }

  const cannotAsk = manifest.hosts.filter((host) => !HOSTS[host].canAsk).map((host) => HOSTS[host].title);
  const note =
    strongest.action === "ask" && cannotAsk.length > 0 && `${cannotAsk.join(" and ")} cannot ask, and would deny it.`;
  const sections = [...rulings.map((ruling) => explain(ruling, dirs)), note].filter(Boolean);
  return { value, text: sections.join("\n\n"), exit: EXITS[strongest.action] };
}

function callOf(words: string[], { write, read, tool }: GuardOptions, program: string): ToolCall {
  const calls: ToolCall[] = words.map(shellCall);
  if (write !== undefined) calls.push(writeCall(write));
  if (read !== undefined) calls.push(readCall(read));
  if (tool !== undefined) calls.push({ tool, kind: "other" });
  if (calls[0] && calls.length === 1 && !words[0]?.startsWith("-")) return calls[0];
  const message = `Give one command in quotes, as in \`${program} guard "git push -f"\`, or one of --write, --read and --tool.`;
  throw new OpcError("usage", message, EXIT.usage);
}

function explain({ action, rule, match, reason }: Ruling, dirs: Directories): string {
  const { act, held, touches } = match;
  const causes = [
    ...Object.entries(held).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}`)),
    ...touches.map(({ access, path }) => `${access}: ${showPath(path, dirs)}`),
    ...(["discards", "during", "branch"] as const).flatMap((key) =>
      rule[key] ? `${key}: ${[rule[key]].flat().join(", ")}` : [],
    ),
  ];
  const details = [
    ...(reason ? plain(reason).split("\n") : []),
    ...(act.words.length > 0 ? [`It would run: ${oneLine(act.words.join(" ").replaceAll(UNKNOWN, "…"))}`] : []),
    ...causes.map((cause) => `Matched ${oneLine(cause)}`),
  ];
  const heading = label(action, action === "deny" ? "red" : "yellow") + oneLine(`${rule.id} (policy ${rule.policy})`);
  return [heading, ...indent(details)].join("\n");
}
