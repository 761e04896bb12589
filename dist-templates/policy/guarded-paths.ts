/** Holds a path against a rule's `write` or `read`, whose globs may start outside the project. */
import { type Glob, matchesInside, readGlob, wildcardTest } from "#protocol/globs.ts";
import { type Directories, type Touch, UNKNOWN } from "./act.ts";
import { below, isLocated, resolvePath, segmentsOf } from "./paths.ts";

const lists = new WeakMap<readonly string[], Glob[]>();

/** `maybe` is for a path whose start is unknown and whose known part would match. */
export function matchGlobs(globs: readonly string[], touch: Touch, dirs: Directories): "yes" | "maybe" | "no" {
  const list = lists.get(globs) ?? globs.map(readGlob);
  lists.set(globs, list);
  const matches = (path: string): boolean => {
    const root = dirs.treeOf(path) ?? dirs.root;
    const last = list.findLast((glob) => reaches(glob, { ...touch, path }, root, dirs.home));
    return last !== undefined && !last.negated;
  };
  if (isLocated(touch.path)) return matches(touch.path) ? "yes" : "no";
  const known = touch.path.slice(touch.path.lastIndexOf(UNKNOWN) + 1).replace(/^\//, "");
  const guesses = known === "" ? [] : [dirs.root, dirs.home].map((start) => resolvePath(start, known));
  return guesses.some(matches) ? "maybe" : "no";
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
