import type { Finding } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { count } from "#system/amounts.ts";
import { compare } from "#workspace/git/diff.ts";
import type { Scan } from "./scan.ts";

export const scan: Scan<{ allow?: string[]; deny: string[]; min: number }> = async (
  { allow, deny, min },
  { change, work = change },
) => {
  const { workspace, from, to } = await change();
  const allowed = globMatcher(allow ?? ["**"]);
  const denied = globMatcher(deny);
  const changed = await compare(workspace, from, to);
  const strays = changed
    .filter(({ path }) => denied(path) || !allowed(path))
    .map(
      ({ path, status }): Finding => ({
        severity: "critical",
        problem: `${path} was ${status}, and is ${denied(path) ? "among the files that may not change" : "outside the files that may change"}.`,
        location: path,
        why: denied(path)
          ? `This work may not touch: ${deny.join(", ")}.`
          : `This work may touch only: ${allow?.join(", ") || "nothing"}.`,
        fix: "Undo the change to this file. If the work needs it, say so, and a person can widen the scope.",
      }),
    );
  if (min === 0) return strays;
  const done = await compare(workspace, (await work()).from, to);
  if (done.length >= min) return strays;
  const shortfall: Finding = {
    severity: "critical",
    problem: `${done.length === 0 ? "No file" : `Only ${count(done.length, "file")}`} changed, and at least ${min} must.`,
    why: "Work that is reported as done has to be in the files.",
    fix: "Make the change. If none is needed, say that you are blocked and why, and a person will decide.",
  };
  return [shortfall, ...strays];
};
