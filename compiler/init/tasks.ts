/** Chooses among the tasks that a project defines: package scripts, Make targets and the like. */
import { CHECKS, type CheckName, type Commands } from "./ecosystem.ts";

/** In order of preference. A `-` also stands for `:`, `_` and nothing. */
const NAMES: Record<CheckName, string[]> = {
  test: ["test", "tests", "test-ci", "ci-test", "test-run", "test-unit", "unit-test", "unit"],
  lint: ["lint", "lint-check", "check-lint", "lint-ci", "test-lint", "lint-js", "eslint"],
  typecheck: [
    "type-check",
    "check-types",
    "test-typecheck",
    "test-types",
    "lint-types",
    "types-check",
    "tsc",
    "mypy",
    "phpstan",
  ],
  format_check: [
    ...["format", "fmt", "prettier", "cs"].flatMap((name) => [`${name}-check`, `check-${name}`]),
    ...["lint-format", "lint-prettier", "test-format", "format", "fmt", "prettier"],
  ],
};

/** A task of another name counts too, if its name says that it checks and it runs nothing but one of these. */
const TOOLS: Partial<Record<CheckName, RegExp>> = {
  lint: /^(eslint|oxlint|biome (lint|check|ci)) [^;&|]*$/,
  format_check: /^(\w+ )?(prettier|oxfmt) [^;&|]*$/,
};

const REWRITES = [
  /\s--(fix|write|apply|apply-unsafe|auto-?correct(-all)?|in-place|update-?snapshots?|snapshot-update)(?![\w=-])/i,
  /\b(prettier|gofmt|gofumpt|goimports)\b[^;&|\n]*\s-l?w\b/i,
  /\b(jest|vitest|ava)\b[^;&|\n]*\s(-u|--update)(?![\w-])/,
  /\brubocop\b[^;&|\n]*\s-[aA]\b/,
  /\b(go fmt|dprint fmt|phpcbf)\b/,
];
/** Formatters that write unless they are told to check. */
const WRITING_FORMATTERS =
  /(?:^|[\s/@])(black|isort|oxfmt|pint|ruff format|cargo fmt|deno fmt|dotnet format|php-cs-fixer fix)(?![\w.-])[^;&|\n]*/g;
const CHECK_FLAG = /\s(--check(-only)?|-c|-l|--list-different|--dry-run|--test|--verify-no-changes)(?![\w-])/;
const CHECKING_FORMATTERS = /\b(biome (format|check|ci)|dprint check|phpcs|php-cs-fixer check|spotless:?check)\b/i;
const SWALLOWS_FAILURE = /(\|\|\s*(true|:|exit 0|echo\b[^;&|\n]*)|;\s*(true|exit 0))\s*$|\s--exit-zero\b/;
/** `CI` ends the default watch mode of a test runner, but not one that is asked for. */
const WATCHES =
  /\s--(watch(All)?|ui)(?![\w=-])|\b(vitest (watch|dev)|cargo watch|cypress open|nodemon)\b|\btsc\b[^;&|\n]*\s-w\b/;
const RUNS_A_CHECK =
  /test|spec|lint|check|\b(jest|mocha|ava|phpunit|vet|clippy|tsc|mypy|pyright|ruff|flake8|rubocop)\b/;
const TIDIES = /^@?(rm|rimraf|mkdir|docker|which|command -v)\b[^&]*$|\bp?kill\b/;
const DOES_NOTHING = /^@?((echo|printf|exit)\b.*|:|)$/;

/** Why a task cannot serve as this check. `lines` are the shell lines that it runs, those of the tasks it calls too. */
export function faultOf(check: CheckName, lines: string[]): string | undefined {
  const text = lines.join("\n");
  const commands = text.replace(/"[^"]*"|'[^']*'/g, "").split(/&&|\|\||[;\n]/);
  if (commands.every((command) => DOES_NOTHING.test(command.trim()))) return "checks nothing";
  const formats = [...text.matchAll(WRITING_FORMATTERS)].map(([command]) => command);
  const writes = formats.some((command) => !CHECK_FLAG.test(command) && !command.includes("--diff"));
  if (writes || REWRITES.some((pattern) => pattern.test(text))) return "rewrites files";
  if (WATCHES.test(text)) return "never ends";
  // A line that only looks for a tool, or tidies up, may fail quietly.
  const checking = lines.length === 1 ? lines : lines.filter((line) => RUNS_A_CHECK.test(line) && !TIDIES.test(line));
  if (checking.some((line) => SWALLOWS_FAILURE.test(line))) return "passes even when it finds faults";
  if (check === "format_check" && !checksFormat(text)) return "is not known to fail on an unformatted file";
  return undefined;
}

function checksFormat(text: string): boolean {
  // `gofmt -l` lists files and exits with 0, so something must test its output.
  if (/\b(gofmt|gofumpt|goimports)\b/i.test(text)) return /\b(test|exit)\b|\[ /.test(text);
  return CHECK_FLAG.test(text) || CHECKING_FORMATTERS.test(text);
}

export interface Tasks {
  names: string[];
  /** The shell lines that a task runs. */
  linesOf(name: string): string[];
  commandFor(name: string): string;
  /** Faults that only this kind of task can have. */
  faultOf?(check: CheckName, name: string): string | undefined;
}

export interface Chosen {
  commands: Commands;
  /** The task behind each command. */
  names: Partial<Record<CheckName, string>>;
  /** The first task that was turned down, for each check that got none. */
  refused: Partial<Record<CheckName, { name: string; note: string }>>;
}

export function chooseTasks(tasks: Tasks): Chosen {
  const bare = (name: string): string => name.toLowerCase().replace(/[-:_]/g, "");
  const chosen: Chosen = { commands: {}, names: {}, refused: {} };
  for (const check of CHECKS) {
    const byName = NAMES[check].flatMap((wanted) => tasks.names.filter((name) => bare(name) === bare(wanted)));
    const byTool = tasks.names.filter(
      (name) => /^(test|check|lint)\W/.test(name) && tasks.linesOf(name).every((line) => TOOLS[check]?.test(line)),
    );
    const candidates = [...byName, ...byTool].map((name) => ({
      name,
      fault: faultOf(check, tasks.linesOf(name)) ?? tasks.faultOf?.(check, name),
    }));
    const sound = candidates.find(({ fault }) => !fault);
    const first = candidates.find(({ name }) => byName.includes(name));
    if (sound) {
      chosen.commands[check] = tasks.commandFor(sound.name);
      chosen.names[check] = sound.name;
    } else if (first) {
      const note = `\`${tasks.commandFor(first.name)}\` ${first.fault}, so it is not used.`;
      chosen.refused[check] = { name: first.name, note };
    }
  }
  return chosen;
}

export function notesOf({ refused }: Chosen): string[] {
  return Object.values(refused).map(({ note }) => note);
}

export function scriptedOf({ names }: Chosen): CheckName[] {
  return CHECKS.filter((check) => names[check]);
}
