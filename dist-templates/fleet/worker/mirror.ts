/** A worker's copy of `origin`. Each attempt's clone borrows its objects, and so costs only the checkout. */
import { join } from "node:path";
import { OpcError } from "#system/errors.ts";
import { fromBytes, type GitOptions, git, records, tryGit } from "#workspace/git/run.ts";
import { type Fleet, requireOrigin } from "../fleet.ts";
import { NETWORK_LIMITS } from "../state/scratch-repository.ts";

/** The settings of the worker's own clone that say who commits, and how remotes are reached. */
const INHERITED = String.raw`^(user|credential|http|url|filter|gpg)\.|^(core\.sshcommand|commit\.gpgsign)$`;

export class Mirror {
  readonly gitDir: string;
  readonly #origin: string;
  readonly #settings: string[];
  #fetching: Promise<unknown> = Promise.resolve();

  private constructor(gitDir: string, origin: string, settings: string[]) {
    this.gitDir = gitDir;
    this.#origin = origin;
    this.#settings = settings;
  }

  static async create(fleet: Fleet, parent: string): Promise<Mirror> {
    const { stdout } = await tryGit({ cwd: fleet.root }, [
      "config",
      "--local",
      "--includes",
      "-z",
      "--get-regexp",
      INHERITED,
    ]);
    const settings = records(stdout.toString("latin1")).map(
      (entry) => `--config=${fromBytes(entry).replace("\n", "=")}`,
    );
    const mirror = new Mirror(join(parent, "mirror.git"), requireOrigin(fleet), settings);
    // Clones borrow from it, so it must drop nothing.
    const options = ["--quiet", "--bare", "--config=gc.auto=0", "--config=maintenance.auto=false", ...settings];
    await mirror.#reach({ cwd: parent }, ["clone", ...options, "--origin=origin", "--", mirror.#origin, mirror.gitDir]);
    return mirror;
  }

  get #git(): GitOptions {
    return { cwd: this.gitDir, env: { GIT_DIR: this.gitDir } };
  }

  /** Catches up with `origin`. Fetches take turns, as they lock the same refs. */
  refresh(): Promise<void> {
    const refspecs = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
    const fetched = this.#fetching.then(() =>
      this.#reach(this.#git, ["fetch", "--quiet", "--prune", "origin", ...refspecs]),
    );
    this.#fetching = fetched.catch(() => {});
    return fetched;
  }

  /** The commit of the default branch. */
  async head(): Promise<string> {
    return (await git(this.#git, ["rev-parse", "--verify", "HEAD^{commit}"])).trim();
  }

  /** Makes a clone at `top` that has no files yet. */
  async clone(top: string): Promise<void> {
    const options = ["--quiet", "--shared", "--no-checkout", "--origin=origin", ...this.#settings];
    await git({ cwd: this.gitDir }, ["clone", ...options, "--", this.gitDir, top]);
    await git({ cwd: top }, ["config", "remote.origin.url", this.#origin]);
  }

  async #reach({ cwd, env }: GitOptions, args: string[]): Promise<void> {
    const { code, stderr } = await tryGit({ cwd, env: { ...env, ...NETWORK_LIMITS } }, args);
    if (code !== 0) throw originError(stderr);
  }
}

export function originError(said: string): OpcError {
  const message = `The remote \`origin\` cannot be reached: ${said.split("\n", 1)[0]}\nCheck that git can fetch from it without asking for a password.`;
  return new OpcError("origin-unreachable", message);
}
