/** Finds a project's own test, lint and typecheck commands from the files at its root. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "#protocol/json.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readTextIfPresent } from "#system/files.ts";

export const CHECKS = ["test", "lint", "typecheck"] as const;
type Commands = Partial<Record<(typeof CHECKS)[number], string>>;

interface Folder {
  has(...names: string[]): boolean;
  /** The text of those of these files that exist. */
  read(...names: string[]): string;
}

type Recogniser = (folder: Folder) => { kind: string; commands: Commands } | undefined;

const SCRIPT_NAMES = {
  test: ["test"],
  lint: ["lint"],
  typecheck: ["typecheck", "type-check", "check-types", "check:types", "tsc"],
};

function byName(
  names: typeof SCRIPT_NAMES,
  exists: (name: string) => boolean,
  run: (name: string) => string,
): Commands {
  const commands: Commands = {};
  for (const check of CHECKS) {
    const name = names[check].find(exists);
    if (name) commands[check] = run(name);
  }
  return commands;
}

function readPackage(folder: Folder): Record<string, unknown> {
  try {
    return { ...JSON.parse(folder.read("package.json")) };
  } catch {
    throw new OpcError("invalid-package", "package.json is not valid JSON. Fix it, then run `opc init`.", EXIT.usage);
  }
}

const javascript: Recogniser = (folder) => {
  if (!folder.has("package.json")) return undefined;
  const { scripts, packageManager, dependencies, devDependencies } = readPackage(folder);
  const locked = folder.has("pnpm-lock.yaml", "pnpm-workspace.yaml")
    ? "pnpm"
    : folder.has("yarn.lock")
      ? "yarn"
      : "npm";
  const kind = /^(npm|pnpm|yarn)@/.exec(String(packageManager))?.[1] ?? locked;
  // `npm init` writes a test script that only fails.
  const exists = (name: string): boolean =>
    isRecord(scripts) && Boolean(scripts[name]) && !String(scripts[name]).includes("no test specified");
  const commands = byName(SCRIPT_NAMES, exists, (name) => (name === "test" ? `${kind} test` : `${kind} run ${name}`));
  const typed = [dependencies, devDependencies].some((names) => isRecord(names) && "typescript" in names);
  if (typed && folder.has("tsconfig.json")) commands.typecheck ??= `${kind === "npm" ? "npx" : kind} tsc --noEmit`;
  return { kind, commands };
};

const make: Recogniser = (folder) => {
  const text = folder.read("GNUmakefile", "Makefile", "makefile");
  const targets = [...text.matchAll(/^([\w -]+):(?!:?=)/gm)].flatMap(([, names = ""]) => names.split(" "));
  const names = { ...SCRIPT_NAMES, test: ["test", "tests", "check"] };
  const commands = byName(
    names,
    (name) => targets.includes(name),
    (name) => `make ${name}`,
  );
  return text === "" ? undefined : { kind: "Make", commands };
};

const PYTHON_FILES = [
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "requirements.txt",
  "requirements-dev.txt",
  "Pipfile",
  "tox.ini",
  "pytest.ini",
];
const PYTHON_RUNNERS = { "uv.lock": "uv run ", "poetry.lock": "poetry run ", Pipfile: "pipenv run " };

const python: Recogniser = (folder) => {
  if (!folder.has(...PYTHON_FILES)) return undefined;
  const settings = folder.read(...PYTHON_FILES);
  const runner = Object.entries(PYTHON_RUNNERS).find(([file]) => folder.has(file))?.[1] ?? "";
  const tool = (name: string, command: string, ...files: string[]): string | undefined =>
    folder.has(...files) || new RegExp(`\\b${name}\\b`).test(settings) ? runner + command : undefined;
  const commands = {
    test: `${runner}pytest`,
    lint: tool("ruff", "ruff check .", "ruff.toml", ".ruff.toml") ?? tool("flake8", "flake8", ".flake8"),
    typecheck: tool("mypy", "mypy .", "mypy.ini", ".mypy.ini") ?? tool("pyright", "pyright", "pyrightconfig.json"),
  };
  return { kind: "Python", commands };
};

const go: Recogniser = (folder) => {
  const lint = folder.has(".golangci.yml", ".golangci.yaml", ".golangci.toml") ? "golangci-lint run" : "go vet ./...";
  return folder.has("go.mod") ? { kind: "Go", commands: { test: "go test ./...", lint } } : undefined;
};

const rust: Recogniser = (folder) => {
  const commands = { test: "cargo test", lint: "cargo clippy", typecheck: "cargo check" };
  return folder.has("Cargo.toml") ? { kind: "Rust", commands } : undefined;
};

/** What the project wrote for itself comes before what its language usually has. */
const RECOGNISERS = [javascript, make, python, go, rust];

export function recognise(root: string): { kinds: string[]; commands: Commands } {
  const folder: Folder = {
    has: (...names) => names.some((name) => existsSync(join(root, name))),
    read: (...names) => names.flatMap((name) => readTextIfPresent(join(root, name)) ?? []).join("\n"),
  };
  const found = RECOGNISERS.flatMap((recogniser) => recogniser(folder) ?? []);
  const first = (check: keyof Commands): string | undefined =>
    found.find(({ commands }) => commands[check])?.commands[check];
  const commands = Object.fromEntries(CHECKS.filter(first).map((check) => [check, first(check)]));
  return { kinds: found.map(({ kind }) => kind), commands };
}
