/**
 * A journal names no folder of one machine, so that its run can move. The paths of logs, patches and copies are stored
 * from the project root, and other text has a marker in the place of the run's folder.
 */
import { basename, join, relative, resolve } from "node:path";
import type { Answer } from "#protocol/effects.ts";
import { mapTexts } from "#protocol/redact.ts";
import { readTextIfPresent } from "#system/files.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { COPY_LINKS_FOLDER, FOLDER_IN_PROJECT, findCopy } from "./copy-folders.ts";

const FILE_KEYS = ["log", "patch"];
/** The last such part of a path. Format 1 stored absolute paths, and what comes before it is of their machine. */
const IN_RUNS = /^(?:.*\/)?\.opc\/runs\/((?:\.trees\/|\.archive\/)?)([^/]+)(.*)$/s;

const withSlashes = (path: string): string => path.replaceAll("\\", "/");

/** A copy or worktree is stored as if it lay in the project, by its name. */
export function storedCopyPath(folder: string): string {
  const copy = findCopy(folder);
  return copy ? withSlashes(join(FOLDER_IN_PROJECT, basename(copy.top), relative(copy.top, folder))) : folder;
}

/** Where that is on this machine. `tree` is what the copy was made from. */
export function locateCopy(tree: string, stored: string): string {
  const [, within, name = "", rest = ""] = IN_RUNS.exec(withSlashes(stored)) ?? [];
  if (within !== ".trees/") return resolve(tree, stored);
  return join(readTextIfPresent(join(tree, COPY_LINKS_FOLDER, name)) ?? join(tree, FOLDER_IN_PROJECT, name), rest);
}

/** The paths in the answers of the run that has this folder. */
export class RunPaths {
  readonly root: string;
  readonly #folder: string;
  readonly #marker: string;

  constructor(folder: string) {
    this.root = folder.replace(/[\\/]\.opc[\\/]runs[\\/](?:\.archive[\\/])?[^\\/]+$/, "");
    this.#folder = folder;
    this.#marker = `<run ${basename(folder)}>`;
  }

  store(answer: Answer): Answer {
    const stored = mapPaths(answer, storedCopyPath, (path) => {
      const [, within, run, rest] = IN_RUNS.exec(withSlashes(path)) ?? [];
      return run === undefined || within === ".trees/" ? path : `${RUNS_FOLDER}/${run}${rest}`;
    });
    return mapTexts(stored, (text) => text.replaceAll(this.#folder, this.#marker));
  }

  /** `tree` is where the run works. */
  locate(stored: Answer, tree: string): Answer {
    const answer = mapTexts(stored, (text) => text.replaceAll(this.#marker, () => this.#folder));
    const locateFile = (path: string): string => {
      const [, within, run, rest = ""] = IN_RUNS.exec(withSlashes(path)) ?? [];
      if (run === undefined || within === ".trees/") return path;
      // A redo has answers whose files are with the run that it redoes.
      return join(run === basename(this.#folder) ? this.#folder : join(this.root, RUNS_FOLDER, run), rest);
    };
    return mapPaths(answer, (path) => locateCopy(tree, path), locateFile);
  }
}

function mapPaths(answer: Answer, ofCopy: (path: string) => string, ofFile: (path: string) => string): Answer {
  const entries = Object.entries(answer).map(([key, value]) => {
    if (typeof value !== "string") return [key, value];
    return [key, key === "worktree" ? ofCopy(value) : FILE_KEYS.includes(key) ? ofFile(value) : value];
  });
  return Object.fromEntries(entries);
}
