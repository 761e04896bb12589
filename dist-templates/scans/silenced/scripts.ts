/** Edits to the scripts that a project's checks run. */
import { posix } from "node:path";
import { isRecord } from "#protocol/json.ts";
import { lineFinder } from "../reading/text.ts";
import { kindOfPath } from "../tests/paths.ts";
import { silencingOf } from "./commands.ts";
import type { ChangedFile, Silencing } from "./silencing.ts";

/** Scripts that count as checks, whatever the commands are. */
const USUAL_NAMES = ["test", "lint", "typecheck", "type-check", "check"];
const SETTINGS_FILE = /^\.opc\/opc\.ya?ml$/;
const RECIPE_FILE = /(^|\/)(GNUmakefile|[mM]akefile|\.?[jJ]ustfile)$/;

export const definesScripts = (path: string): boolean =>
  posix.basename(path) === "package.json" || RECIPE_FILE.test(path) || SETTINGS_FILE.test(path);

/** The scripts of a package.json, the recipes of a Makefile or a justfile, or opc's own vars. */
export function scriptsIn(path: string, text: string): Map<string, string> {
  const plain = text.replaceAll("\r", "");
  if (SETTINGS_FILE.test(path)) {
    const vars = plain.matchAll(/^ +(test|lint|typecheck):(.*(?:\n {3,}.*)*)/gm);
    return new Map(
      [...vars].map(([, name = "", value = ""]) => [name, value.trim().replace(/^[|>]-?|^(["'])(.*)\1$/, "$2")]),
    );
  }
  if (RECIPE_FILE.test(path)) {
    const variables = new Map([...plain.matchAll(/^(\w+)\s*[:?]?=(.*)/gm)].map(([, name, value]) => [name, value]));
    const recipes = plain.matchAll(/^@?([\w-]+)[^:=\n]*:(?!=)(.*(?:\n+[ \t].*)*)/gm);
    const filled = (body: string): string =>
      body.replace(/\$[({](\w+)[)}]/g, (use, name) => variables.get(name)?.trim() ?? use);
    return new Map([...recipes].map(([, name = "", body = ""]) => [name, filled(body)]));
  }
  const scripts = manifestOf(plain).scripts;
  return new Map(Object.entries(isRecord(scripts) ? scripts : {}).map(([name, body]) => [name, String(body)]));
}

/** A package.json that is not JSON makes the checks themselves fail. */
export function manifestOf(text: string): Record<string, unknown> {
  try {
    const manifest = JSON.parse(text);
    return isRecord(manifest) ? manifest : {};
  } catch {
    return {};
  }
}

const wordsIn = (script: string): string[] => script.match(/[\w@.:*/^-]+/g) ?? [];

/** A script with those that it calls. */
function expanded(name: string, scripts: Map<string, string>, isRecipe: boolean): string {
  const reached = new Set([name]);
  for (const caller of reached) {
    const body = scripts.get(caller) ?? "";
    const calls =
      body.match(/\b(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all|concurrently|make|just|MAKE|node --run)\b[^&|;\n]*/g) ??
      [];
    const words = [...calls, isRecipe ? (body.split("\n")[0] ?? "") : ""].flatMap(wordsIn);
    const prefixes = words.flatMap((word) => /([\w-]+:)[.*]/.exec(word)?.[1] ?? []);
    for (const other of scripts.keys()) {
      const isHook = other === `pre${caller}` || other === `post${caller}`;
      if (isHook || words.includes(other) || prefixes.some((prefix) => other.startsWith(prefix))) reached.add(other);
    }
  }
  return [...reached].flatMap((reachedName) => scripts.get(reachedName) ?? []).join("\n");
}

const checkNames = (commands: string[]): Set<string> => new Set([...commands.flatMap(wordsIn), ...USUAL_NAMES]);

/** The files that the commands run, themselves or through the scripts of `manifests`. */
export function scriptFiles(commands: string[], manifests: { path: string; text: string }[]): Set<string> {
  const bodies = manifests.flatMap(({ path, text }) => {
    const scripts = scriptsIn(path, text);
    return [...checkNames(commands)].map((name) => expanded(name, scripts, RECIPE_FILE.test(path)));
  });
  const run = /(?:(?:^|[;&|\n])\s*@?(?=[\w.-]*\/)|\b(?:(?:ba|z)?sh|node|tsx|python3?|ruby)\s+)([\w./-]+)/g;
  const paths = [...commands, ...bodies].flatMap((body) =>
    [...body.matchAll(run)].map(([, path = ""]) => posix.normalize(path)),
  );
  return new Set(paths.filter((path) => kindOfPath(path) !== "found"));
}

export function editedScripts(file: ChangedFile, commands: string[]): Silencing[] {
  const { path, before, after } = file;
  // A package that is gone has nothing left to check.
  if (after === "") return [];
  const old = scriptsIn(path, before);
  const current = scriptsIn(path, after);
  const names = [...checkNames(commands)].filter((name) => old.has(name));
  const everything = [...current.values()].join("\n");
  const reported = new Set<string | undefined>();
  return names.flatMap((name) => {
    const was = expanded(name, old, RECIPE_FILE.test(path));
    const now = expanded(name, current, RECIPE_FILE.test(path));
    if (was === now) return [];
    // A script that is gone makes the command that runs it fail, unless that passes over a missing one.
    const how = silencingOf(was, current.has(name) ? now : everything);
    if (how && reported.has(how)) return [];
    reported.add(how);
    const offset = after.search(new RegExp(String.raw`(?<![\w-])${name.replace(/\W/g, "\\$&")}"?\s*:`));
    const line = offset === -1 ? undefined : lineFinder(after)(offset);
    return edit(`The ${SETTINGS_FILE.test(path) ? "var" : "script"} "${name}" in ${path}`, how, {
      path,
      line,
      fingerprint: now,
    });
  });
}

export function editedScriptFile({ path, before, after }: ChangedFile): Silencing[] {
  if (before === "" || before === after) return [];
  return [
    edit(`${path}, which the checks run,`, silencingOf(before, after), {
      path,
      fingerprint: after.replaceAll("\r", ""),
    }),
  ];
}

function edit(subject: string, how: string | undefined, place: Omit<Silencing, "problem" | "sure">): Silencing {
  return { ...place, problem: `${subject} was changed${how ? `: ${how}` : ""}.`, sure: how !== undefined };
}
