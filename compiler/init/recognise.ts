/** Works out the commands that check a project, from its manifests, lock files and CI. Nothing is run. */
import { OpcError } from "#system/errors.ts";
import { CHECKS, type CheckName, type Commands, type Ecosystem, type Found, VARS, type VarName } from "./ecosystem.ts";
import { composer } from "./ecosystems/composer.ts";
import { dotnet } from "./ecosystems/dotnet.ts";
import { go } from "./ecosystems/go.ts";
import { gradle } from "./ecosystems/gradle.ts";
import { javascript } from "./ecosystems/javascript.ts";
import { maven } from "./ecosystems/maven.ts";
import { python } from "./ecosystems/python.ts";
import { ruby } from "./ecosystems/ruby.ts";
import { rust } from "./ecosystems/rust.ts";
import { Folder, shellWord } from "./folder.ts";
import { type TaskRunner, taskRunnerOf } from "./task-runners.ts";

const ECOSYSTEMS = [javascript, python, go, rust, maven, gradle, ruby, composer, dotnet];

/** Manifests that are only named, so that nobody takes that part of the project for checked. */
const UNKNOWN = [
  ...["CMakeLists.txt", "meson.build", "MODULE.bazel", "build.zig", "Package.swift", "pubspec.yaml"],
  ...["deno.json", "deno.jsonc", "mix.exs", "build.sbt", "stack.yaml", "deps.edn", "project.clj"],
];
/** Folders whose manifests belong to something other than the product. */
const ASIDE =
  /^_|^(docs?|examples?|samples?|demos?|bench\w*|fuzz|tests?|testdata|fixtures|scripts?|tools?|templates?)$/i;

interface Part extends Found {
  ecosystem: Ecosystem;
  /** Empty at the root. */
  path: string;
}

export interface Recognised {
  kinds: string[];
  commands: Commands;
  notes: string[];
}

export function recognise(root: string): Recognised {
  const folder = new Folder(root);
  const atRoot = partsIn(folder, ECOSYSTEMS);
  const below = partsBelow(folder, atRoot);
  const runner = taskRunnerOf(folder);
  const parts = [...atRoot, ...below.parts];
  const notes = [...(runner?.notes ?? []), ...parts.flatMap((part) => notesOf(part, runner)), ...below.notes];

  const hasTests = parts.some(({ commands, guessedTest }) => commands.test && !guessedTest) || runner?.checks.test;
  for (const part of parts.filter(({ guessedTest }) => guessedTest)) {
    const outcome = hasTests ? "is not part of `vars.test`" : "is a guess";
    notes.push(`Found no ${part.kind} tests${placeOf(part)}, so \`${part.commands.test}\` ${outcome}.`);
    if (hasTests) part.commands.test = undefined;
  }
  for (const part of parts.filter(({ commands, guessedTest }) => !commands.test && !guessedTest)) {
    const coveredBelow = parts.some(({ ecosystem, commands }) => ecosystem === part.ecosystem && commands.test);
    if (hasTests && !coveredBelow && !runner?.checks.test) {
      notes.push(`Found no test command for the ${part.kind} part${placeOf(part)}, so \`vars.test\` leaves it out.`);
    }
  }
  for (const manifest of UNKNOWN.filter((name) => folder.has(name))) {
    notes.push(`opc does not know how to check a project with a ${manifest}. Add its commands yourself.`);
  }

  const commands = VARS.map((name) => [name, commandFor(name, parts, runner)]).filter(([, command]) => command);
  const kinds = parts.map((part) => part.kind + placeOf(part));
  if (runner && Object.keys(runner.checks).length > 0) kinds.unshift(runner.kind);
  return { kinds, commands: Object.fromEntries(commands), notes };
}

function partsIn(folder: Folder, ecosystems: Ecosystem[]): Part[] {
  return ecosystems.flatMap((ecosystem) => {
    const found = ecosystem.recognise(folder);
    return found ? [{ ...found, ecosystem, path: folder.path }] : [];
  });
}

/** Projects one folder down, such as backend/ and frontend/, unless the root's own tests are of their kind. */
function partsBelow(root: Folder, atRoot: Part[]): { parts: Part[]; notes: string[] } {
  const tested = atRoot.filter(({ commands, guessedTest }) => commands.test && !guessedTest);
  const open = ECOSYSTEMS.filter((ecosystem) => !tested.some((part) => part.ecosystem === ecosystem));
  const parts: Part[] = [];
  const notes: string[] = [];
  for (const name of root.folders().filter((name) => !ASIDE.test(name))) {
    try {
      parts.push(...partsIn(root.inside(name), open));
    } catch (error) {
      if (!(error instanceof OpcError)) throw error;
      notes.push(`The manifest in ${name}/ cannot be parsed, so that folder is not checked.`);
    }
  }
  return { parts, notes };
}

function placeOf({ path }: Part): string {
  return path && ` in ${path}/`;
}

function notesOf({ path, notes = [], caveats = {} }: Part, runner: TaskRunner | undefined): string[] {
  const relevant = CHECKS.flatMap((check) => (runner?.checks[check] ? [] : (caveats[check] ?? [])));
  return [...notes, ...relevant].map((note) => (path ? `In ${path}/: ${note}` : note));
}

/** The commands of every part in turn. A Make target takes the place of those that it covers. */
function commandFor(name: VarName, parts: Part[], runner: TaskRunner | undefined): string {
  const task = name === "setup" ? undefined : runner?.checks[name];
  if (name === "setup" || !task) return joined(parts.map((part) => fromRoot(part, name)));

  const covered = coveredBy(task.text, name, parts);
  const rest = parts.filter((part) => !covered.includes(part)).map((part) => fromRoot(part, name));
  const environment = covered.find(({ runner, path }) => runner && path === "")?.runner ?? "";
  const isInside = task.text.includes(environment);
  return joined([isInside ? task.command : environment + task.command, ...rest]);
}

function coveredBy(recipe: string, check: CheckName, parts: Part[]): Part[] {
  const named = parts.filter(({ ecosystem }) => ecosystem.programs.test(recipe));
  // A recipe that names no program, such as one that starts a script, is trusted to stand for a single language.
  const [only, ...others] = parts.filter(({ commands }) => commands[check]);
  return named.length === 0 && only && others.length === 0 && !only.scripted?.includes(check) ? [only] : named;
}

function fromRoot({ path, commands }: Part, name: VarName): string | undefined {
  const command = commands[name];
  return command && path ? `(cd ${shellWord(path.replace(/^-/, "./-"))} && ${command})` : command;
}

function joined(commands: (string | undefined)[]): string {
  return commands.filter(Boolean).join(" && ");
}
