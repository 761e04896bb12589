/** Writes commits with one `git fast-import`, which holds a single file in memory at a time. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { OpcError } from "#system/errors.ts";
import { type Bytes, type GitOptions, neutralEnvironment } from "#workspace/git/run.ts";

export interface FileChange {
  path: Bytes;
  /** Absent for a file that is removed. */
  content?: Buffer;
  mode?: "100644" | "100755" | "120000";
}

export interface NewCommit {
  ref: string;
  message: string;
  /** It begins with the files of the first, unless `isWhole`. */
  parents: string[];
  isWhole?: boolean;
  changes: Iterable<FileChange>;
}

const quoted = (path: Bytes): Bytes =>
  `"${path.replace(/["\\\n]/g, (found) => (found === "\n" ? "\\n" : `\\${found}`))}"`;

function* stream(commits: readonly NewCommit[]): Iterable<Buffer> {
  const line = (text: Bytes): Buffer => Buffer.from(`${text}\n`, "latin1");
  const data = (content: Buffer): Buffer[] => [line(`data ${content.length}`), content, line("")];
  for (const { ref, message, parents, isWhole, changes } of commits) {
    yield line(`commit ${ref}\ncommitter opc <> ${Math.floor(Date.now() / 1000)} +0000`);
    yield* data(Buffer.from(message));
    for (const [index, parent] of parents.entries()) yield line(`${index === 0 ? "from" : "merge"} ${parent}`);
    if (isWhole) yield line("deleteall");
    for (const { path, content, mode = "100644" } of changes) {
      yield line(content ? `M ${mode} inline ${quoted(path)}` : `D ${quoted(path)}`);
      if (content) yield* data(content);
    }
  }
  yield line("done");
}

export async function writeCommits({ cwd, env }: GitOptions, commits: readonly NewCommit[]): Promise<void> {
  const child = spawn("git", ["-c", "core.ignoreCase=false", "fast-import", "--quiet", "--force", "--done"], {
    cwd,
    env: { ...neutralEnvironment(), LC_ALL: "C", ...env },
    stdio: ["pipe", "ignore", "pipe"],
  });
  let said = "";
  child.stderr.on("data", (chunk: Buffer) => (said += chunk));
  const [fed, closed] = await Promise.allSettled([
    pipeline(Readable.from(stream(commits), { objectMode: false }), child.stdin),
    once(child, "close"),
  ]);
  if (closed.status === "rejected") throw closed.reason;
  if (fed.status === "rejected" && fed.reason?.code !== "EPIPE") throw fed.reason;
  const [code, signal] = closed.value;
  if (signal) throw new OpcError("interrupted", `git was ended by ${signal}. Try again.`);
  if (code !== 0) throw new OpcError("git", `\`git fast-import\` failed: ${said.trim()}\nFix that, then try again.`);
}
