/** Holds a path against a rule's `write` or `read`, whose globs may start outside the project. */
import { type Glob, matchesInside, readGlob, wildcardTest } from "#protocol/globs.ts";
import { type Directories, type Touch, UNKNOWN } from "./act.ts";
import { below, isLocated, resolvePath, segmentsOf } from "./paths.ts";

type Spelling = (text: string) => string;

/**
 * On macOS and Windows, `.ENV` is `.env`. A path is therefore tried in lower case too, and on every system: a rule
 * then means the same to the whole team, and a disk that is shared with a container needs no detection.
 */
const SPELLINGS: Spelling[] = [(text) => text, (text) => text.toLowerCase()];

/** A rule's globs in each spelling. */
const lists = new WeakMap<readonly string[], Glob[][]>();

/** `maybe` is for a path whose start is unknown and whose known part would match. */
export function matchGlobs(globs: readonly string[], touch: Touch, dirs: Directories): "yes" | "maybe" | "no" {
  const spelled = lists.get(globs) ?? SPELLINGS.map((spell) => globs.map(spell).map(readGlob));
  lists.set(globs, spelled);
  const matches = (written: string): boolean => {
    const path = isOnDrive(dirs.root) ? onWindows(written) : written;
    const root = dirs.treeOf(path) ?? dirs.root;
    return SPELLINGS.some((spell, index) => {
      const same = { ...touch, path: spell(path) };
      return spelled[index]?.findLast((glob) => reaches(glob, same, spell(root), spell(dirs.home)))?.negated === false;
    });
  };
  if (isLocated(touch.path)) return matches(touch.path) ? "yes" : "no";
  const known = touch.path.slice(touch.path.lastIndexOf(UNKNOWN) + 1).replace(/^\//, "");
  const guesses = known === "" ? [] : [dirs.root, dirs.home].map((start) => resolvePath(start, known));
  return guesses.some(matches) ? "maybe" : "no";
}

const isOnDrive = (path: string): boolean => /^\/[a-z]:\//.test(path);

/** There a backslash parts folders too, and Git's shell writes `C:` as `/c`. */
function onWindows(path: string): string {
  return resolvePath("/", path.replaceAll("\\", "/").replace(/^\/([a-z])\//i, "/$1:/"));
}

function reaches(glob: Glob, { path, removes }: Touch, root: string, home: string): boolean {
  const outward = glob.anchor.startsWith("..");
  if (outward && below(root, path) !== undefined) return false;
  // `../**` means anywhere outside the project, however far up.
  const anywhere = outward && glob.fixed.length === 0 && glob.rest.startsWith("**");
  const start = anywhere ? "/" : glob.anchor === "~" ? home : resolvePath(root, glob.anchor);
  const base = resolvePath(start, glob.fixed.join("/"));
  const inside = below(base, path);
  if (inside !== undefined && matchesInside(glob, inside)) return true;
  if (!removes || glob.negated) return false;
  // Removing a folder removes the guarded paths in it.
  const removed = segmentsOf(path);
  const guarded = segmentsOf(base);
  const deepEnough =
    removes === "tree" ? removed.length <= guarded.length : !glob.rest && removed.length === guarded.length;
  return deepEnough && removed.every((segment, index) => expandsTo(segment, guarded[index] ?? ""));
}

/** Whether the shell would expand a segment such as `*` or `.o*` to `name`. */
function expandsTo(segment: string, name: string): boolean {
  return segment === name || (segment.length < 256 && /[*?[]/.test(segment) && wildcardTest(segment, false)(name));
}
