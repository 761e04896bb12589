/** Make and just, whose tasks may check any of a project's languages. */
import type { CheckName } from "./ecosystem.ts";
import type { Folder } from "./folder.ts";
import { type Chosen, chooseTasks, notesOf } from "./tasks.ts";

interface Target {
  prerequisites: string[];
  recipe: string[];
}

export interface TaskRunner {
  kind: string;
  /** With the shell text that each runs. */
  checks: Partial<Record<CheckName, { command: string; text: string }>>;
  notes: string[];
}

const RUNNERS = [
  { kind: "Make", program: "make", files: ["GNUmakefile", "makefile", "Makefile"], rule: /^([\w. -]+):+(?![:=])(.*)/ },
  { kind: "just", program: "just", files: ["justfile", "Justfile", ".justfile"], rule: /^@?([\w-]+)[^:]*:(?!=)(.*)/ },
];

function readTargets(text: string, rule: RegExp): Map<string, Target> {
  const targets = new Map<string, Target>();
  let current: Target[] = [];
  for (const line of text.replaceAll("\\\n", " ").split("\n")) {
    if (/^\s*(#|$)/.test(line)) continue;
    if (/^\s/.test(line)) {
      for (const { recipe } of current) recipe.push(line.trim());
      continue;
    }
    const [, names, rest = ""] = rule.exec(line.replace(/#.*/, "")) ?? [];
    if (!names) continue;
    const [prerequisites = "", ...inline] = rest.split(";");
    current = names
      .trim()
      .split(/\s+/)
      .map((name) => {
        const target = targets.get(name) ?? { prerequisites: [], recipe: [] };
        target.prerequisites.push(...prerequisites.split(/[\s()]+/));
        if (inline.length > 0) target.recipe.push(inline.join(";"));
        targets.set(name, target);
        return target;
      });
  }
  return targets;
}

/** The recipe of a target, after those of the targets that it needs or calls. */
function linesOf(targets: Map<string, Target>, name: string, seen = new Set<string>()): string[] {
  const target = targets.get(name);
  if (!target || seen.has(name)) return [];
  seen.add(name);
  const unquoted = target.recipe.join("\n").replace(/"[^"\n]*"/g, "");
  const called = [...unquoted.matchAll(/(?:\$[({]MAKE[)}]|\bmake|\bjust) ([\w-]+)/g)];
  const before = [...target.prerequisites, ...called.map(([, other = ""]) => other)];
  // A leading `-` has the runner ignore the line's failure.
  const own = target.recipe.map((line) => line.replace(/^@?-@?(.*)/, "$1 || true"));
  return [...before.flatMap((other) => linesOf(targets, other, seen)), ...own];
}

export function taskRunnerOf(folder: Folder): TaskRunner | undefined {
  for (const { kind, program, files, rule } of RUNNERS) {
    const file = files.find((name) => folder.has(name));
    if (!file) continue;
    const targets = readTargets(folder.read(file), rule);
    // By GNU's convention `check` runs the tests, but as often it runs the linters.
    const hasTest = targets.has("test") || targets.has("tests");
    const checkTests = /test|spec/.test(linesOf(targets, "check").join("\n")) && !hasTest;
    const targetOf = (name: string): string => (name === "test" && checkTests ? "check" : name);
    const phony = targets.get(".PHONY")?.prerequisites ?? [];
    const chosen: Chosen = chooseTasks({
      names: [...targets.keys(), ...(checkTests ? ["test"] : [])],
      linesOf: (name) => linesOf(targets, targetOf(name)),
      commandFor(name) {
        const target = targetOf(name);
        // Beside a folder of its name, a target that is not phony is "up to date" and runs nothing.
        const shadowed = program === "make" && folder.has(target, `${target}/`) && !phony.includes(target);
        return `${program} ${shadowed ? "-B " : ""}${target}`;
      },
    });
    const checks = Object.entries(chosen.names).map(([check, name]) => [
      check,
      { command: chosen.commands[check as CheckName], text: linesOf(targets, targetOf(name)).join("\n") },
    ]);
    return { kind, checks: Object.fromEntries(checks), notes: notesOf(chosen) };
  }
  return undefined;
}
