import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { globMatcher } from "#protocol/globs.ts";
import { count } from "#system/amounts.ts";
import { compare, filesIn } from "#workspace/git/diff.ts";
import { look } from "#workspace/git/disk.ts";
import type { Bytes } from "#workspace/git/run.ts";
import type { Change, Scan } from "./scan.ts";

/** Pictures and recordings, and how each begins. Tools mix the formats up, so any of these will do for any such name. */
const MEDIA_NAME = /\.(png|jpe?g|gif|webp|avif|bmp|mp4|mov|webm|pdf)$/i;
const MEDIA_START =
  /^(\x89PNG\r\n.\n.{4}IHDR|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyp|BM.{4}\0{4}|.E\xdf\xa3|%PDF-)/s;

export const scan: Scan<{ files: string[]; min: number }> = async ({ files, min }, { artifacts, change }) => {
  const names = existsSync(artifacts) ? readdirSync(artifacts, { recursive: true, encoding: "utf8" }) : [];
  const found = names
    .filter(globMatcher(files.map((glob) => glob.replace(`${artifacts}/`, ""))))
    .map((name) => join(artifacts, name))
    .flatMap((path) => {
      const file = statSync(path, { throwIfNoEntry: false });
      return file?.isFile() ? [{ path, size: file.size, mtimeMs: file.mtimeMs }] : [];
    });
  const notEmpty = found.filter(({ size }) => size > 0);
  const filled = notEmpty.filter(({ path }) => isWhatItsNameSays(path));
  const edited = filled.length === 0 ? 0 : await lastEdit(await change());
  const fresh = filled.filter(({ mtimeMs }) => mtimeMs >= edited);
  if (fresh.length >= min) return [];

  const empty = found.length - notEmpty.length;
  const misnamed = notEmpty.length - filled.length;
  const old = filled.length - fresh.length;
  const problem = [
    `The run's folder needs ${count(min, "file")} matching ${files.join(", ")}, and has ${fresh.length}.`,
    empty > 0 ? ` Not counted: ${count(empty, "empty file")}.` : "",
    misnamed > 0
      ? ` Not counted: ${count(misnamed, "file")} with the name of a picture or a recording, and other content.`
      : "",
    old > 0 ? ` Not counted: ${count(old, "file")} from before the last edit to the project.` : "",
  ].join("");
  const why = "Nothing shows that the code works as it is now.";
  return [{ severity: "critical", problem, why, fix: `Run it again, and save what it shows in ${artifacts}.` }];
};

function isWhatItsNameSays(path: string): boolean {
  if (!MEDIA_NAME.test(path)) return true;
  const start = Buffer.alloc(16);
  const descriptor = openSync(path, "r");
  const length = readSync(descriptor, start);
  closeSync(descriptor);
  return MEDIA_START.test(start.toString("latin1", 0, length));
}

/** A deleted file has no time of its own, but its folder does. A time in the future says nothing. */
async function lastEdit({ workspace, from, to }: Change): Promise<number> {
  const timeOf = (name: Bytes): number =>
    look(workspace.folder, name)?.mtimeMs ?? (name === "." ? 0 : timeOf(posix.dirname(name)));
  const [present, differences] = await Promise.all([filesIn(workspace, to), compare(workspace, from, to)]);
  const soon = Date.now() + 60_000;
  const times = [...present, ...differences].map(({ name }) => timeOf(name));
  return times.reduce((latest, time) => (time > latest && time < soon ? time : latest), 0);
}
