import picomatch from "picomatch";

/**
 * Tests paths against globs. They match dotfiles, a folder stands for all that is in it, `!` takes paths out again,
 * and the last match wins.
 */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const rules = globs
    .filter((written) => written !== "")
    .map((written) => {
      const wanted = !written.startsWith("!");
      const glob = written.replace(/^!?(\.?\/)?/, "").replace(/\/$/, "") || ".";
      const matches = picomatch(glob === "." ? "**" : glob, { dot: true, flags: "s", nonegate: true });
      // A folder's name is taken as it is written, even app/(shop) or pages/[id].
      return { wanted, holds: (path: string): boolean => path.startsWith(`${glob}/`) || matches(path) };
    });
  const otherwise = rules[0]?.wanted === false;
  return (path) => rules.findLast(({ holds }) => holds(path))?.wanted ?? otherwise;
}
