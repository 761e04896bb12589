import { realpathSync } from "node:fs";
import { relative } from "node:path";
import type { Repository } from "#workspace/git/repository.ts";
import type { Change } from "../plan.ts";

/** A project, which may be only a folder of its repository. */
export interface Site {
  root: string;
  repository: Repository;
}

export interface Outcome {
  changes: Change[];
  problems: string[];
  /** To remove afterwards, where they are empty. */
  folders?: string[];
  /** What the person must still do. An install without it was refused. */
  afterwards?: string[];
}

/** A path as a plan holds it. */
export function fromRoot(root: string, path: string): string {
  return relative(realpathSync(root), path).replaceAll("\\", "/");
}

/** `opc`, with the project's folder where a repository may hold several projects. */
export function entryName({ prefix }: Repository): string {
  return ["opc", ...(prefix.match(/\w+/g) ?? [])].join("-");
}
