/**
 * Small records on the state remote: each is the message of the commit that a ref points to. Git works in a scratch
 * repository, as a sandbox forbids writing to `.git`, and a hook must not trust one that an agent could have prepared.
 */
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { OpcError } from "#system/errors.ts";
import { gitSettingsFile } from "./git-folder.ts";
import { neutralEnvironment } from "./run.ts";

const TIMEOUT_MS = 20_000;
const MOST_TRIES = 10;
const IDENTITY = ["-c", "user.name=opc", "-c", "user.email=opc@localhost"];

/** `fleet.state`, and the project whose git settings, such as credentials, apply to it. */
export interface StateRemote {
  address: string;
  root: string;
}

/** What to give git for `fleet.state`, from any folder. */
export function remoteUrl({ address, root }: StateRemote): string {
  return /^[^/]+:/.test(address) ? address : resolve(root, address);
}

type Git = (...args: string[]) => SpawnSyncReturns<string>;

function inScratch<T>(remote: StateRemote, work: (git: Git) => T): T {
  const cwd = mkdtempSync(join(tmpdir(), "opc-state-"));
  const env = { ...neutralEnvironment(), GIT_DIR: cwd, LC_ALL: "C", GIT_TERMINAL_PROMPT: "0" };
  const options = { cwd, env, encoding: "utf8", timeout: TIMEOUT_MS, maxBuffer: Infinity } as const;
  const settings = gitSettingsFile(remote.root);
  const given = [...(settings ? ["-c", `include.path=${settings}`] : []), ...IDENTITY];
  try {
    spawnSync("git", ["init", "--quiet", "--bare", "--template="], options);
    return work((...args) => spawnSync("git", [...given, "-c", "core.hooksPath=/dev/null", ...args], options));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function unreachable({ address }: StateRemote, { error, stderr }: SpawnSyncReturns<string>): OpcError {
  const said = (stderr?.trim().split("\n")[0] || error?.message) ?? "";
  const message = `The state remote ${address} cannot be used: ${said}\nCheck the network, and \`fleet.state\` in .opc/opc.yaml.`;
  return new OpcError("state-remote", message.replace(/(?<=:\/\/[^/:@\s]*:)[^/@\s]+@/g, "…@"));
}

/** The pattern ends with `*`, so that a ref which is not there is no error. */
function fetchRecords(git: Git, remote: StateRemote, pattern: string): string[] {
  const fetched = git("fetch", "--quiet", "--no-tags", "--depth=1", remoteUrl(remote), `+${pattern}:${pattern}`);
  // A shallow fetch of nothing fails, and says nothing.
  if (fetched.status !== 0 && (fetched.error || fetched.stderr !== "")) throw unreachable(remote, fetched);
  return git("for-each-ref", "--format=%(contents:subject)").stdout.split("\n").filter(Boolean);
}

/** The records of the refs that begin with `prefix`. */
export function readRecords(remote: StateRemote, prefix: string): string[] {
  return inScratch(remote, (git) => fetchRecords(git, remote, `${prefix}*`));
}

/**
 * Compare and swap. `change` gives the one line that follows the ref's record, or nothing to leave it. If another got
 * there first, the push is no fast-forward and is refused, and `change` is asked again.
 */
export function swapRecord(remote: StateRemote, ref: string, change: (last?: string) => string | undefined): void {
  inScratch(remote, (git) => {
    let [last] = fetchRecords(git, remote, `${ref}*`);
    for (let tries = 1; ; tries++) {
      const next = change(last);
      if (next === undefined) return;
      const parent = last === undefined ? [] : ["-p", ref];
      const commit = git("commit-tree", "--no-gpg-sign", ...parent, "-m", next, git("mktree").stdout.trim());
      // With no commit, the push would delete the ref.
      if (commit.status !== 0) throw unreachable(remote, commit);
      const pushed = git("push", "--quiet", "--no-signed", remoteUrl(remote), `${commit.stdout.trim()}:${ref}`);
      if (pushed.status === 0) return;
      const [now] = fetchRecords(git, remote, `${ref}*`);
      if (now === next) return;
      if (now === last || tries === MOST_TRIES) throw unreachable(remote, pushed);
      last = now;
    }
  });
}
