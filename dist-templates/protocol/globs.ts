/**
 * The one glob dialect, for `paths`, the scans and a rule's `write` and `read`. Globs match dotfiles, a folder's name
 * stands for all that is in it, `!` takes paths out again, and the last match wins.
 */
import picomatch from "picomatch";

export interface Glob {
  negated: boolean;
  /** Where it starts, when not at the project root: `~`, `/`, or one or more `../`. */
  anchor: string;
  /** The leading segments that hold no wildcard. */
  fixed: string[];
  /** What follows them. Without it, the glob names one file, or a folder with all that is in it. */
  rest: string;
}

type PathTest = (path: string) => boolean;

const WILDCARD = /[*?[{(\\]/;

export function readGlob(written: string): Glob {
  const [start = "", bang, anchor = ""] = /^(!?)(?:\.\/)*(~(?=\/|$)|\/|(?:\.\.(?:\/|$))+)?/.exec(written) ?? [];
  const segments = written
    .slice(start.length)
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".");
  const firstWild = segments.findIndex((segment) => WILDCARD.test(segment));
  const fixed = firstWild === -1 ? segments : segments.slice(0, firstWild);
  const rest = segments.slice(fixed.length).join("/");
  return { negated: bang === "!", anchor, fixed, rest: rest && written.endsWith("/") ? `${rest}/**` : rest };
}

/** Whether a glob matches a path, given from the folder that its fixed segments name. That folder itself is "". */
export function matchesInside({ rest }: Glob, inside: string): boolean {
  if (rest === "" || rest === "**") return true;
  if (inside === "") return false;
  // Brackets may also be part of a name, as in app/(shop) or pages/[id].
  const withPlainBrackets = rest.replace(/\\.|[()[\]]/g, (text) => (text.length === 1 ? `\\${text}` : text));
  return inside.startsWith(`${rest}/`) || wildcardTest(rest)(inside) || wildcardTest(withPlainBrackets)(inside);
}

const tests = new Map<string, PathTest>();

/** Without `dot`, a wildcard passes over names that start with a dot, as a shell's does. */
export function wildcardTest(pattern: string, dot = true): PathTest {
  const key = `${dot} ${pattern}`;
  const test = tests.get(key) ?? picomatch(pattern, { dot, flags: "s", nonegate: true, posix: true, windows: false });
  tests.set(key, test);
  return test;
}

/** Tests paths that are given from the project root, for which `/` stands too. An exception in front means "all but". */
export function globMatcher(written: readonly string[]): PathTest {
  const globs = written
    .filter((text) => text !== "")
    .map(readGlob)
    .map((glob) => {
      const start = glob.anchor === "/" ? [] : glob.anchor.split("/").filter(Boolean);
      return { glob, folder: [...start, ...glob.fixed, ""].join("/") };
    });
  const otherwise = globs[0]?.glob.negated ?? false;
  return (path) => {
    const last = globs.findLast(
      ({ glob, folder }) => `${path}/`.startsWith(folder) && matchesInside(glob, path.slice(folder.length)),
    );
    return last ? !last.glob.negated : otherwise;
  };
}
