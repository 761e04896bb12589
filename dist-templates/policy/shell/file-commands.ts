/** Which files the common file commands read and write. */
import { type Touch, UNKNOWN } from "../act.ts";
import { baseName } from "../paths.ts";
import { familyOf, hasFlag, type Invocation, valuesOf } from "./arguments.ts";

/** Its paths are as written. */
type Reader = (operands: string[], command: Invocation) => Touch[];

const reads = (paths: string[]): Touch[] => paths.map((path) => ({ access: "read", path }));
const writes = (paths: string[]): Touch[] => paths.map((path) => ({ access: "write", path }));
const removes = (paths: string[], what: Touch["removes"]): Touch[] =>
  paths.map((path) => ({ access: "write", path, removes: what }));

const remove: Reader = (operands, command) =>
  removes(operands, hasFlag(command, "-r", "-R", "--recursive") ? "tree" : "file");

/** `cp` and its like: what happens to the sources, and a write to where each lands. */
function transfer(touchSources: (sources: string[]) => Touch[]): Reader {
  return (operands, command) => {
    const [folder] = valuesOf(command, "-t", "--target-directory");
    const target = folder ?? operands.at(-1);
    const sources = folder === undefined ? operands.slice(0, -1) : operands;
    if (target === undefined || sources.length === 0) return [];
    const isFile = folder === undefined && sources.length === 1 && /\.\w+$/.test(target);
    const inside = isFile ? [] : sources.map((source) => `${target}/${baseName(source)}`);
    return [...touchSources(sources), ...writes([target, ...inside])];
  };
}

/** `grep` and its like, whose first operand is a pattern or a program unless a flag gives that. */
function afterScript(operands: string[], command: Invocation): string[] {
  const given = hasFlag(command, "-e", "-f", "--regexp", "--expression", "--file", "--from-file", "--files");
  return given ? operands : operands.slice(1);
}

const search: Reader = (operands, command) => reads(afterScript(operands, command));

const editInPlace: Reader = (operands, command) => {
  // BSD sed takes an empty suffix after -i.
  const files = afterScript(
    operands.filter((operand) => operand !== ""),
    command,
  );
  return hasFlag(command, "-i", "--in-place", "--inplace", ...(command.program === "sed" ? ["-I"] : []))
    ? writes(files)
    : reads(files);
};

const move = transfer((sources) => removes(sources, "tree"));
const copy = transfer(reads);
const isLocal = ({ path }: Touch): boolean => !/^[^/]{2,}:/.test(path);

const git: Reader = ([subcommand, ...operands], command) => {
  if (subcommand === "mv") return move(operands, command);
  return subcommand === "rm" && !hasFlag(command, "--cached", "-n", "--dry-run") ? remove(operands, command) : [];
};

const tar: Reader = (operands, command) =>
  hasFlag(command, "-c", "--create") || /^c[a-z]{0,5}$/.test(operands[0] ?? "") ? reads(operands) : [];

const curl: Reader = (_, command) => [
  ...writes(valuesOf(command, "-o", "--output")),
  ...reads(valuesOf(command, "-T", "--upload-file")),
  ...reads(settings(valuesOf(command, "-d", "--data", "--data-binary"), "@")),
  ...reads(valuesOf(command, "-F", "--form").flatMap((field) => /^[^=]*=[@<]([^;]+)/.exec(field)?.[1] ?? [])),
];

const REMOVING: [string, Reader][] = [
  ["rm", remove],
  ["rimraf trash trash-put", (operands) => removes(operands, "tree")],
  ["mv", move],
  ["git", git],
  ["find", (_, command) => (command.words.includes("-delete") ? removes(foundPaths(command), "tree") : [])],
];

const WRITING: [string, Reader][] = [
  ["cp install ditto", copy],
  ["rsync scp", (operands, command) => copy(operands, { ...command, flags: [] }).filter(isLocal)],
  ["ln", transfer(() => [])],
  ["tee touch mkdir rmdir unlink truncate shred", writes],
  ["chmod chown chgrp", (operands) => writes(operands.slice(1))],
  ["sed perl yq", editInPlace],
  ["sort", (operands, command) => [...reads(operands), ...writes(valuesOf(command, "-o", "--output"))]],
  ["zip", (operands) => [...writes(operands.slice(0, 1)), ...reads(operands.slice(1))]],
  ["dd", (operands) => [...reads(settings(operands, "if=")), ...writes(settings(operands, "of="))]],
  ["wget", (_, command) => writes(valuesOf(command, "-O", "--output-document"))],
  ["curl", curl],
];

const READING: [string, Reader][] = [
  ["grep rg awk jq", search],
  ["cat bat tac nl head tail less more cut diff cmp strings xxd od hexdump base64", reads],
  ["source .", (operands) => reads(operands.slice(0, 1))],
  ["tar", tar],
];

const FILE_COMMANDS = new Map(
  [...REMOVING, ...WRITING, ...READING].flatMap(([names, reader]) => names.split(" ").map((name) => [name, reader])),
);

/** A line has one of these words whenever it removes a path, which may hold a guarded file without naming it. */
export const REMOVING_WORDS = ["rm", "rimraf", "trash", "mv", "-delete"];
/** It has one of these, or a `>`, whenever it writes a file in another way. */
export const WRITING_WORDS = [...WRITING.flatMap(([names]) => names.split(" ")), "patch", "apply"];

function settings(words: string[], prefix: string): string[] {
  return words.filter((word) => word.startsWith(prefix)).map((word) => word.slice(prefix.length));
}

export function filesTouchedBy(command: Invocation): Touch[] {
  const operands = command.operands.map(({ text }) => text);
  const touches = FILE_COMMANDS.get(familyOf(command.program))?.(operands, command) ?? [];
  return touches.filter(({ path }) => path !== "" && path !== "-");
}

/** The words of a `find` after its options, and the index among them of its first test. */
function readFind({ words }: Invocation): { all: string[]; firstTest: number } {
  const all = words.slice(1).filter((word) => !/^-[HLP]$/.test(word));
  const found = all.findIndex((word) => /^[-(!]/.test(word));
  return { all, firstTest: found === -1 ? all.length : found };
}

/** Where a `find` searches. Each starts like a path, so none can pass for a subcommand. */
export function findStarts(find: Invocation): string[] {
  const { all, firstTest } = readFind(find);
  const starts = all.slice(0, Math.min(firstTest, 16)).map((start) => (/^[\w-]/.test(start) ? `./${start}` : start));
  return starts.length === 0 ? ["."] : starts;
}

/** Patterns for what a `find` finds. */
export function foundPaths(find: Invocation): string[] {
  const { all, firstTest } = readFind(find);
  const takesAll = firstTest === all.length || all[firstTest] === "-delete";
  const nameAt = all.findIndex((word, at) => word === "-name" && all[at - 1] !== "!" && all[at - 1] !== "-not");
  const ending = takesAll ? "" : `/${UNKNOWN}${nameAt === -1 ? "" : `/${all[nameAt + 1]}`}`;
  return findStarts(find).map((start) => start + ending);
}
