/** A throwaway copy of the project as a snapshot has it, in which the project's checks can run. */
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { makeCopy } from "../copies/step-copy.ts";
import { compare } from "../git/diff.ts";
import { git, neutralEnvironment, onDisk, terminated, toBytes } from "../git/run.ts";
import { setEntries, snapshotOf } from "../git/snapshot.ts";
import type { Workspace } from "../git/store.ts";
import { copyIgnoredFiles, relocated, type Trial } from "./trial-ignored.ts";

/** Packages may also be installed outside the project, where such a command would point them at the copy. */
const INSTALLS = /\b(install|sync|develop|npm ci)\b/;
const TEST_COMMANDS = [
  /^(npm|pnpm|yarn|bun|deno|go|cargo|dotnet|mix|swift) (run )?test( |$)|^node --test/,
  // For these, another word is another target, as in `make test deploy`.
  /^(make|just|mvn|gradle|\.\/(gradlew|mvnw)) test( +-\S+)*$/,
  /^((npx|bunx|pnpm|yarn|uv|poetry|pipenv|pdm|hatch|bundle|\S*python[\d.]*) ((run|exec|-m) )?)?(\S*\/)?(pytest|unittest|vitest|jest|mocha|rspec|phpunit)( |$)/,
];

/** A gate's commands only check. A `run` step may deploy or push, so it must be nothing but a call of a test runner. */
export function isSafeToTry(command: string, isOfGate: boolean): boolean {
  const line = command.trim();
  if (INSTALLS.test(line)) return false;
  return isOfGate || (TEST_COMMANDS.some((pattern) => pattern.test(line)) && !/[;&|>\n`]|\$\(/.test(line));
}

export interface TrialCopy {
  /** What stands for the project root. */
  tree: string;
  /** What to set for a command there. */
  env: Record<string, string>;
  /** Whether it has all of the project's ignored files, such as build output. */
  isComplete: boolean;
}

export async function withTrialCopy<T>(
  project: Workspace,
  snapshot: string,
  trial: Trial & { env: Record<string, string> },
  work: (copy: TrialCopy) => Promise<T>,
): Promise<T> {
  const temporary = realpathSync(mkdtempSync(join(tmpdir(), "opc-trial-")));
  try {
    const top = join(temporary, basename(project.repository.top));
    const tree = await makeCopy(project, top);
    await turnInto(project, tree, snapshot);
    const isComplete = await copyIgnoredFiles(project, top, trial);
    const env = environmentFor(tree, trial.env, (value) => relocated(value, project.repository.top, top));
    return await work({ tree, env, isComplete });
  } finally {
    rmSync(temporary, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** A variable that leads into the project, as those of an active virtualenv do, leads into the copy. */
function environmentFor(
  tree: string,
  own: Record<string, string>,
  relocate: (value: string) => string,
): TrialCopy["env"] {
  const env = Object.fromEntries(
    Object.entries({ ...neutralEnvironment(), ...own }).flatMap(([name, value = ""]) =>
      name in own || (name !== "PWD" && relocate(value) !== value) ? [[name, relocate(value)]] : [],
    ),
  );
  // An editable Python install outside the project leads to the project's own sources, unless the copy's come first.
  const paths = [join(tree, "src"), tree, env.PYTHONPATH ?? process.env.PYTHONPATH];
  return { ...env, PYTHONPATH: paths.filter(Boolean).join(delimiter), UV_NO_SYNC: "1", PIP_DRY_RUN: "1" };
}

async function turnInto(project: Workspace, folder: string, snapshot: string): Promise<void> {
  const differences = await compare(project, await snapshotOf(project), snapshot);
  for (const { name } of differences) rmSync(onDisk(folder, name), { force: true });
  const wanted = differences.flatMap(({ name, after }) => (after ? [{ name, ...after }] : []));
  const prefix = toBytes(project.repository.prefix);
  const copy = { cwd: folder };
  await setEntries(
    copy,
    wanted.map(({ name, mode, id }) => `${mode} ${id}\t${prefix}${name}`),
  );
  await git(copy, ["checkout-index", "--force", "-z", "--stdin"], terminated(wanted.map(({ name }) => name)));
}
