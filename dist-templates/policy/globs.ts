import picomatch from "picomatch";
import { type Directories, type Touch, UNKNOWN } from "./act.ts";
import { below, isLocated, resolvePath, segmentsOf } from "./paths.ts";

/** A glob of a `write` or `read` key, taken apart. */
interface Glob {
  negated: boolean;
  /** Empty for the project root; else `~`, `/`, or one or more `../`. */
  anchor: string;
  /** The leading segments that hold no wildcard. */
  fixed: string[];
  /** What follows them. Without it, the glob names one file, or a folder with all that is in it. */
  rest: string;
}

const WILDCARD = /[*?[{(\\]/;

export function readGlob(written: string): Glob {
  const [start = "", bang, anchor = ""] = /^(!?)(?:\.\/)*(~(?=\/|$)|\/|(?:\.\.(?:\/|$))+)?/.exec(written) ?? [];
  const segments = segmentsOf(written.slice(start.length)).filter((segment) => segment !== ".");
  const firstWild = segments.findIndex((segment) => WILDCARD.test(segment));
  const fixed = firstWild === -1 ? segments : segments.slice(0, firstWild);
  const rest = segments.slice(fixed.length).join("/");
  return { negated: bang === "!", anchor, fixed, rest: rest && written.endsWith("/") ? `${rest}/**` : rest };
}

const lists = new WeakMap<readonly string[], Glob[]>();

/**
 * Whether a touch falls under a list of globs, of which the last that matches wins. `maybe` is for a path whose start
 * is unknown and whose known part would match.
 */
export function matchGlobs(globs: readonly string[], touch: Touch, place: Directories): "yes" | "maybe" | "no" {
  const list = lists.get(globs) ?? globs.map(readGlob);
  lists.set(globs, list);
  const matches = (path: string): boolean => {
    const root = place.treeOf(path) ?? place.root;
    const last = list.findLast((glob) => reaches(glob, { ...touch, path }, root, place.home));
    return last !== undefined && !last.negated;
  };
  if (isLocated(touch.path)) return matches(touch.path) ? "yes" : "no";
  const known = touch.path.slice(touch.path.lastIndexOf(UNKNOWN) + 1).replace(/^\//, "");
  const guesses = known === "" ? [] : [place.root, place.home].map((start) => resolvePath(start, known));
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
  if (inside !== undefined && (glob.rest === "" || glob.rest === "**")) return true;
  if (inside && matcherOf(glob.rest, true)(inside)) return true;
  if (!removes || glob.negated) return false;
  const [removed, guarded] = [segmentsOf(path), segmentsOf(base)];
  const deepEnough =
    removes === "tree" ? removed.length <= guarded.length : !glob.rest && removed.length === guarded.length;
  return deepEnough && removed.every((segment, index) => expandsTo(segment, guarded[index] ?? ""));
}

/** Whether the shell would expand a segment such as `*` or `.o*` to `name`. */
function expandsTo(segment: string, name: string): boolean {
  return segment === name || (segment.length < 256 && /[*?[]/.test(segment) && matcherOf(segment, false)(name));
}

const matchers = new Map<string, (path: string) => boolean>();

function matcherOf(pattern: string, dot: boolean): (path: string) => boolean {
  const key = `${dot} ${pattern}`;
  const matcher = matchers.get(key) ?? picomatch(pattern, { dot, nonegate: true, posix: true, windows: false });
  matchers.set(key, matcher);
  return matcher;
}
