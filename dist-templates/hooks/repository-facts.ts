/** Answers the matcher's questions about branches and tracked files. */
import { spawnSync } from "node:child_process";
import type { RepositoryFacts } from "#policy/facts.ts";
import { neutralEnvironment } from "#workspace/git/run.ts";
import { nativePath } from "./place.ts";

export function repositoryFacts(): RepositoryFacts {
  const answers = new Map<string, string | undefined>();
  /** What git prints; nothing when it fails. */
  const git = (folder: string, ...args: string[]): string | undefined => {
    const key = [folder, ...args].join("\0");
    if (!answers.has(key)) answers.set(key, run(nativePath(folder), args));
    return answers.get(key);
  };
  return {
    branch: (folder) => git(folder, "symbolic-ref", "--quiet", "HEAD")?.replace("refs/heads/", ""),
    isRevision: (folder, name) =>
      git(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`) !== undefined ||
      (!/[*?[]/.test(name) && Boolean(git(folder, "for-each-ref", "--count=1", `refs/remotes/*/${name}`))),
    tracksAny: (folder, pathspecs) =>
      git(folder, "ls-files", "--", ...pathspecs.map(forGit)) !== "" &&
      git(folder, "rev-parse", "--git-dir") !== undefined,
    holdOnlyCopy(folder, branches) {
      const others = [...branches.map((name) => `--exclude=${name}`), "--branches", "--tags", "--remotes"];
      const tips = branches.map((name) => `refs/heads/${name}`);
      return git(folder, "rev-list", "--max-count=1", ...tips, "--not", ...others, "--") !== "";
    },
  };
}

/** On Windows, git takes `/c:/a` for a path outside the repository. */
function forGit(pathspec: string): string {
  return process.platform === "win32" ? pathspec.replace(/^(:\([\w,]+\))?\/([a-z]):?\//, "$1$2:/") : pathspec;
}

function run(cwd: string, args: string[]): string | undefined {
  if ([cwd, ...args].some((text) => text.includes("\0"))) return undefined;
  const env = { ...neutralEnvironment(), GIT_OPTIONAL_LOCKS: "0" };
  const { status, stdout } = spawnSync("git", ["-c", "core.fsmonitor=", ...args], { cwd, env, encoding: "utf8" });
  return status === 0 ? stdout.trimEnd() : undefined;
}
