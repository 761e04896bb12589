import type { Finding } from "../../protocol/findings.ts";
import { globMatcher } from "../../protocol/globs.ts";
import { compare } from "../git/diff.ts";
import type { Scan } from "./scan.ts";

export const scan: Scan<{ allow?: string[]; deny: string[] }> = async ({ allow, deny }, { change }) => {
  const { workspace, from, to } = await change();
  const [allowed, denied] = [globMatcher(allow ?? ["**"]), globMatcher(deny)];
  return (await compare(workspace, from, to))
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
};
