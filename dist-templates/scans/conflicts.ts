import type { Finding } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { fromBytes, git, records } from "#workspace/git/run.ts";
import { hasRepository, type Workspace } from "#workspace/git/store.ts";
import { changedText } from "./reading/changed-text.ts";
import type { Ignoring, Scan } from "./scan.ts";

/** A line of `=======` alone is left out, as it also underlines headings. Git labels the other markers. */
const MARKER = /^(?:<{7}|>{7}|\|{7}) [^<>|\s]/;
const MAY_HOLD_MARKER = /^(?:<{7}|>{7}|\|{7}) /m;

export const scan: Scan<Ignoring> = async ({ ignore }, context) => {
  const change = await context.change();
  const ignored = globMatcher(ignore);
  // What other scans say of unreadable files need not be said twice.
  const [unmerged, files] = await Promise.all([
    unmergedFiles(change.workspace),
    changedText({ ...change, notice() {} }, (path) => !ignored(path)),
  ]);

  const findings: Finding[] = [];
  for (const { path, after, isAdded } of files.filter(({ after }) => MAY_HOLD_MARKER.test(after))) {
    const line = after.split("\n").findIndex((text, index) => MARKER.test(text) && isAdded(index + 1)) + 1;
    if (line === 0) continue;
    unmerged.delete(path);
    findings.push({
      severity: "critical",
      problem: `${path} holds the markers of a merge conflict.`,
      location: `${path}:${line}`,
      why: "The file still has both sides of the conflict.",
      fix: "Combine the two sides, remove the marker lines, and `git add` the file.",
    });
  }
  for (const path of unmerged) {
    findings.push({
      severity: "critical",
      problem: `git still lists ${path} as in conflict.`,
      location: path,
      why: "Nobody has said which side of the conflict to keep.",
      fix: "Resolve the conflict, then `git add` or `git rm` the file.",
    });
  }
  return findings;
};

async function unmergedFiles(workspace: Workspace): Promise<Set<string>> {
  if (!hasRepository(workspace)) return new Set();
  const entries = records(await git({ cwd: workspace.folder }, ["ls-files", "-z", "--unmerged"]));
  return new Set(entries.map((entry) => fromBytes(entry.slice(entry.indexOf("\t") + 1))));
}
