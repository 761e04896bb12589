/** How two snapshots differ. */
import type { ChangedFile } from "#protocol/effects.ts";
import { OpcError } from "#system/errors.ts";
import { type Bytes, fromBytes, git, gitBuffer, tryGit } from "./run.ts";
import { reading, type Workspace } from "./store.ts";
import { SUBMODULE_MODE } from "./survey.ts";

/** One state of a file. */
export interface Version {
  mode: string;
  id: string;
}

export interface StoredFile {
  name: Bytes;
  version: Version;
}

export interface Difference extends ChangedFile {
  name: Bytes;
  before?: Version;
  after?: Version;
}

export const isRegular = (version?: Version): version is Version => version?.mode.startsWith("100") === true;
export const sameVersion = (a?: Version, b?: Version): boolean => a?.id === b?.id && a?.mode === b?.mode;

const DIFFERENCE = /:(\d+) (\d+) (\w+) (\w+) (\w)\0([^\0]+)\0/g;

/** A renamed file is one deleted and one added. */
export async function compare(workspace: Workspace, from: string, to: string): Promise<Difference[]> {
  if (from === to) return [];
  const { code, stdout, stderr } = await tryGit(reading(workspace), [
    "diff-tree",
    "-r",
    "-z",
    "--raw",
    "--no-renames",
    from,
    to,
  ]);
  if (code !== 0) {
    const cause = "It is lost when .opc/runs/.snapshots is deleted, or git prunes rewritten history.";
    throw new OpcError("lost-snapshot", `An earlier snapshot cannot be read (${stderr}). ${cause} Start a new run.`);
  }
  const output = stdout.toString("latin1");
  return [...output.matchAll(DIFFERENCE)].map(
    ([, oldMode = "", mode = "", oldId = "", id = "", status, name = ""]) => ({
      name,
      path: fromBytes(name),
      status: status === "A" ? "added" : status === "D" ? "deleted" : "modified",
      before: status === "A" ? undefined : { mode: oldMode, id: oldId },
      after: status === "D" ? undefined : { mode, id },
    }),
  );
}

export async function filesIn(workspace: Workspace, snapshot: string): Promise<(StoredFile & { path: string })[]> {
  const output = await git(reading(workspace), ["ls-tree", "-r", "-z", snapshot]);
  return [...output.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)].map(([, mode = "", id = "", name = ""]) => ({
    name,
    path: fromBytes(name),
    version: { mode, id },
  }));
}

/** The ids of those contents that are stored. A large untracked file's is not, and a submodule has none. */
export async function storedAmong(workspace: Workspace, versions: (Version | undefined)[]): Promise<Set<string>> {
  const ids = versions.flatMap((version) => (version && version.mode !== SUBMODULE_MODE ? [`${version.id}\n`] : []));
  if (ids.length === 0) return new Set();
  const output = await git(reading(workspace), ["cat-file", "--batch-check", "--buffer"], ids.join(""));
  return new Set(output.match(/^\w+(?= blob )/gm));
}

/** The differences that lack the stored content of a side. */
export async function unstored(workspace: Workspace, differences: Difference[]): Promise<Difference[]> {
  const sides = ({ before, after }: Difference): (Version | undefined)[] => [before, after];
  const stored = await storedAmong(workspace, differences.flatMap(sides));
  return differences.filter((difference) => sides(difference).some((side) => side && !stored.has(side.id)));
}

export async function readContents(workspace: Workspace, ids: string[]): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  if (ids.length === 0) return contents;
  const input = [...new Set(ids)].map((id) => `${id}\n`).join("");
  const output = await gitBuffer(reading(workspace), ["cat-file", "--batch", "--buffer"], input);
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf("\n", at) + 1;
    const [id = "", , size] = output.toString("latin1", at, start - 1).split(" ");
    at = size === undefined ? start : start + Number(size) + 1;
    if (size !== undefined) contents.set(id, output.subarray(start, at - 1));
  }
  return contents;
}

/** As git decides it: a zero byte in the first 8,000. */
export const isBinary = (content: Buffer): boolean => content.subarray(0, 8000).includes(0);

interface PatchRequest {
  from: string;
  to: string;
  /** Files to leave out. It must include those that `unstored` gives, as git cannot read them. */
  without: Difference[];
  /** The files to show. By default, all. */
  only?: Difference[];
  /** Options of `git diff-tree`. */
  options: string[];
}

export function patchOf(workspace: Workspace, { from, to, without, only, options }: PatchRequest): Promise<Buffer> {
  const settings = [
    "-c",
    "core.quotePath=false",
    "-c",
    "core.attributesFile=/dev/null",
    "-c",
    "diff.suppressBlankEmpty=false",
  ];
  const wanted = only?.map(({ path }) => `:(literal)${path}`) ?? ["."];
  const paths =
    without.length === 0 && !only ? [] : ["--", ...wanted, ...without.map(({ path }) => `:(exclude,literal)${path}`)];
  const command = ["diff-tree", "-r", "-p", "--no-ext-diff", "--no-textconv", "--no-color", ...options, from, to];
  return gitBuffer(reading(workspace), [...settings, ...command, ...paths]);
}
