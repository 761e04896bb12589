import { existsSync, readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { globMatcher } from "#protocol/globs.ts";
import { count } from "#system/amounts.ts";
import { compare, filesIn } from "#workspace/git/diff.ts";
import { look } from "#workspace/git/disk.ts";
import type { Bytes } from "#workspace/git/run.ts";
import type { Change, Scan } from "./scan.ts";

export const scan: Scan<{ files: string[]; min: number }> = async ({ files, min }, { artifacts, change }) => {
  const names = existsSync(artifacts) ? readdirSync(artifacts, { recursive: true, encoding: "utf8" }) : [];
  const found = names
    .filter(globMatcher(files.map((glob) => glob.replace(`${artifacts}/`, ""))))
    .flatMap((name) => statSync(join(artifacts, name), { throwIfNoEntry: false }) ?? [])
    .filter((file) => file.isFile());
  const filled = found.filter(({ size }) => size > 0);
  const edited = filled.length === 0 ? 0 : await lastEdit(await change());
  const fresh = filled.filter(({ mtimeMs }) => mtimeMs >= edited);
  if (fresh.length >= min) return [];

  const [empty, old] = [found.length - filled.length, filled.length - fresh.length];
  const problem = [
    `The run's folder needs ${count(min, "file")} matching ${files.join(", ")}, and has ${fresh.length}.`,
    empty > 0 ? ` Not counted: ${count(empty, "empty file")}.` : "",
    old > 0 ? ` Not counted: ${count(old, "file")} from before the last edit to the project.` : "",
  ].join("");
  const why = "Nothing shows that the code works as it is now.";
  return [{ severity: "critical", problem, why, fix: `Run it again, and save what it shows in ${artifacts}.` }];
};

/** A deleted file has no time of its own, but its folder does. A time in the future says nothing. */
async function lastEdit({ workspace, from, to }: Change): Promise<number> {
  const timeOf = (name: Bytes): number =>
    look(workspace.folder, name)?.mtimeMs ?? (name === "." ? 0 : timeOf(posix.dirname(name)));
  const [present, differences] = await Promise.all([filesIn(workspace, to), compare(workspace, from, to)]);
  const soon = Date.now() + 60_000;
  const times = [...present, ...differences].map(({ name }) => timeOf(name));
  return times.reduce((latest, time) => (time > latest && time < soon ? time : latest), 0);
}
