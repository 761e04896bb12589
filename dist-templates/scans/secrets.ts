import { splitLocation } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { snapshotOfCommit } from "#workspace/git/base.ts";
import { git } from "#workspace/git/run.ts";
import type { ScanFinding } from "./finding-ids.ts";
import { type ChangedText, changedText } from "./reading/changed-text.ts";
import { lineFinder } from "./reading/text.ts";
import type { Change, Ignoring, Scan } from "./scan.ts";
import { secretsByName, secretsByPosition } from "./secrets/assignments.ts";
import { type Secret, secretsByShape } from "./secrets/shapes.ts";

const TEST_DATA =
  /(^|\/)(tests?|specs?|__\w+__|fixtures?|testdata|mocks?|e2e|cassettes)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]+$/i;
const LOCAL_SETTINGS = /(^|\/)\.env(\.([\w-]+\.)?local)?$/i;

interface Unpushed {
  branch: string;
  remote: string;
}

export const scan: Scan<Ignoring & { unpushed?: Unpushed }> = async ({ ignore, unpushed }, { change, signal }) => {
  const ignored = globMatcher(ignore);
  const judge = async (edits: Change): Promise<ScanFinding[]> => {
    const findings: ScanFinding[][] = [];
    for (const file of await changedText(edits, (path) => !ignored(path))) {
      signal.throwIfAborted();
      if (file.after !== "") findings.push(await secretsIn(file));
    }
    return findings.flat();
  };
  return unpushed ? inCommits(await change(), unpushed, judge) : judge(await change());
};

/** A merge is passed over, as what it brings is in other commits. */
async function inCommits(
  change: Change,
  { branch, remote }: Unpushed,
  judge: (edits: Change) => Promise<ScanFinding[]>,
): Promise<ScanFinding[]> {
  const { workspace } = change;
  const range = [`refs/heads/${branch}`, "--not", `--remotes=${remote}`, "--"];
  const commits = await git({ cwd: workspace.folder }, ["rev-list", "--reverse", "--no-merges", "--parents", ...range]);
  const firstSeen = new Map<string, ScanFinding>();
  for (const [commit = "", parent] of commits.match(/.+/g)?.map((line) => line.split(" ")) ?? []) {
    const from = await snapshotOfCommit(workspace, parent);
    const found = await judge({ ...change, from, to: await snapshotOfCommit(workspace, commit) });
    const fix = `It is in the commit ${commit.slice(0, 7)}, even if a later one removes it. Rewrite that commit, as with \`git rebase -i\`.`;
    for (const finding of found.filter(({ severity }) => severity === "critical")) {
      const key = `${splitLocation(finding.location ?? "").path}\0${finding.fingerprint}`;
      if (!firstSeen.has(key)) firstSeen.set(key, { ...finding, fix });
    }
  }
  return [...firstSeen.values()];
}

async function secretsIn({ path, before, after, isAdded }: ChangedText): Promise<ScanFinding[]> {
  const lineAt = lineFinder(after);
  // Several rules may know one credential, so a line has one finding.
  const byLine = new Map<number, Secret[]>();
  for (const secret of [
    ...(await secretsByShape(path, after)),
    ...secretsByName(path, after),
    ...secretsByPosition(after),
  ]) {
    const first = lineAt(secret.start);
    const lines = Array.from({ length: lineAt(secret.end - 1) - first + 1 }, (_, index) => first + index);
    if (lines.some(isAdded)) byLine.set(first, (byLine.get(first) ?? []).concat(secret));
  }
  if (byLine.size === 0) return before === "" && LOCAL_SETTINGS.test(path) ? [newEnvFile(path)] : [];

  return [...byLine]
    .sort(([one], [other]) => one - other)
    .map(([line, secrets]): ScanFinding => {
      const mayBeMadeUp = TEST_DATA.test(path) && secrets.every((secret) => secret.commonInTests);
      const kind = secrets[0]?.kind;
      return {
        severity: mayBeMadeUp ? "suggestion" : "critical",
        problem: mayBeMadeUp ? `A test holds what may be a credential (${kind}).` : `A credential was added (${kind}).`,
        location: `${path}:${line}`,
        why: "Anyone who can read the repository, or its history, can use it.",
        fix: "Remove it and read it from the environment. If it is real and was shared, have it revoked.",
        fingerprint: secrets.map(({ start, end }) => after.slice(start, end).replaceAll("\r", "")).join(" "),
      };
    });
}

function newEnvFile(path: string): ScanFinding {
  return {
    severity: "warning",
    problem: "A .env file was added, and git does not ignore it.",
    location: path,
    why: "It is where credentials go, and they would be committed with it.",
    fix: "Add it to .gitignore, and commit a .env.example with blanks in its place.",
  };
}
