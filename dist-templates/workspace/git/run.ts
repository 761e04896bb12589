/** Calls git. The hooks bundle this, so it uses nothing but Node's own modules. */
import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { errnoOf, OpcError } from "#system/errors.ts";

/**
 * Bytes, one to a character. File names need not be UTF-8, so they keep this form from git's output to git's input,
 * and so does the text of a patch.
 */
export type Bytes = string;

export const toBytes = (text: string): Bytes => Buffer.from(text).toString("latin1");
export const fromBytes = (bytes: Bytes): string => Buffer.from(bytes, "latin1").toString();
export const onDisk = (folder: string, path: Bytes): Buffer => Buffer.from(`${toBytes(folder)}/${path}`, "latin1");
export const records = (output: Bytes): Bytes[] => output.split("\0").slice(0, -1);
export const terminated = (items: Bytes[]): Bytes => items.map((item) => `${item}\0`).join("");

/** "a, b, c and 4 more". */
export function listOf(names: Bytes[]): string {
  const shown = names.slice(0, 10).map(fromBytes).join(", ");
  return names.length > 10 ? `${shown} and ${names.length - 10} more` : shown;
}

/** Where git runs, and on what. */
export interface GitOptions {
  cwd: string;
  env?: Record<string, string>;
}

/** Settings that would let git trust a cache over the disk, write into `.git`, or run the user's hooks. */
const SETTINGS = [
  "core.splitIndex=false",
  "index.sparse=false",
  "core.sparseCheckout=false",
  "core.fsmonitor=",
  "core.untrackedCache=false",
  "core.ignoreStat=false",
  "core.trustctime=true",
  "core.checkStat=default",
  "core.safecrlf=false",
  "core.hooksPath=/dev/null",
].flatMap((setting) => ["-c", setting]);

/** What git sets for its hooks, to point at one repository, and what changes how paths and diffs are read. */
const POINTING =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|DIFF_OPTS|\w+_PATHSPECS)$/;

const CANNOT_WRITE =
  /No space left|quota exceeded|Read-only file system|insufficient permission|out of diskspace|(failed|unable) to write/i;

/** This process's environment, in which git finds the repository from the folder it runs in. */
export function neutralEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !POINTING.test(name)));
}

interface GitResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

/**
 * For calls whose exit code is an answer. It rejects only when git could not run to its end.
 * With `output`, an open file, git prints to that.
 */
export function tryGit(
  { cwd, env }: GitOptions,
  args: string[],
  input: Bytes = "",
  output?: number,
): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const child = spawn("git", [...SETTINGS, ...args], {
      cwd,
      stdio: ["pipe", output ?? "pipe", "pipe"],
      env: { ...neutralEnvironment(), LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", ...env },
    });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.on("error", (error) => {
      const missing = new OpcError("git", "git was not found. Install it, or put it on PATH.");
      reject(errnoOf(error) === "ENOENT" ? missing : error);
    });
    child.stdout?.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr?.on("data", (chunk: Buffer) => stderr.push(chunk));
    // When git stops reading early, its exit code says why.
    child.stdin?.on("error", () => {}).end(input, "latin1");
    child.on("close", (code, signal) => {
      const said = Buffer.concat(stderr).toString().trim();
      if (signal === "SIGXFSZ" || (code !== 0 && CANNOT_WRITE.test(said))) {
        const hint = "Free some space or make the folder writable, then try again.";
        reject(new OpcError("file-system", `git could not write (${said || signal}). ${hint}`));
      } else if (code === null) reject(new OpcError("interrupted", `git was ended by ${signal}. Try again.`));
      else resolve({ code, stdout: Buffer.concat(stdout), stderr: said });
    });
  });
}

export function gitFailure(args: string[], { stderr }: GitResult): OpcError {
  const command = args.find((arg) => /^[a-z][a-z-]+$/.test(arg));
  return new OpcError("git", `\`git ${command}\` failed: ${stderr}\nFix that, then try again.`);
}

export async function gitBuffer(options: GitOptions, args: string[], input?: Bytes): Promise<Buffer> {
  const result = await tryGit(options, args, input);
  if (result.code !== 0) throw gitFailure(args, result);
  return result.stdout;
}

/** For output that may not fit in memory. */
export async function gitToFile(options: GitOptions, args: string[], file: Buffer): Promise<void> {
  const descriptor = openSync(file, "w");
  const result = await tryGit(options, args, "", descriptor).finally(() => closeSync(descriptor));
  if (result.code !== 0) throw gitFailure(args, result);
}

export async function git(options: GitOptions, args: string[], input?: Bytes): Promise<Bytes> {
  return (await gitBuffer(options, args, input)).toString("latin1");
}

/** The one line that a query prints, or nothing when its exit code says "no". */
export async function ask(options: GitOptions, args: string[]): Promise<string | undefined> {
  const result = await tryGit(options, args);
  if (result.code > 1) throw gitFailure(args, result);
  return result.code === 0 ? result.stdout.toString().trimEnd() : undefined;
}
