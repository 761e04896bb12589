/**
 * The runs on a state remote. `refs/opc/runs/ID` only ever moves forward, so of two writers who began from the same
 * commit, git refuses one. `refs/opc/cards/ID` moves with it and holds the run's card alone, so that a list fetches no log.
 */
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { jsonFile, parseJson } from "#protocol/json.ts";
import { redact, secretValues } from "#protocol/redact.ts";
import { OpcError } from "#system/errors.ts";
import { refuseNewer } from "#system/formats.ts";
import { RUN_ID_PATTERN } from "#system/project.ts";
import { git, gitBuffer, tryGit } from "#workspace/git/run.ts";
import { CHECKPOINT_FORMAT, type Checkpoint, type RunCard, STORED } from "./checkpoint.ts";
import { damagedField } from "./damage.ts";
import { type FileChange, type NewCommit, writeCommits } from "./fast-import.ts";
import { type ScratchOptions, ScratchRepository } from "./scratch-repository.ts";

const RUNS = "refs/opc/runs";
const CARDS = "refs/opc/cards";
/** Shows git that the remote has a commit, so that no later run sends the project's files again. */
const SOURCES = "refs/opc/sources";
const RUN_ID = new RegExp(`^${RUN_ID_PATTERN}$`);

export interface StoredRun {
  commit: string;
  checkpoint: Checkpoint;
}

/** A run's next checkpoint. */
export interface Draft {
  checkpoint: Checkpoint;
  /** The checkpoint that it follows. */
  previous?: StoredRun;
  /** The project's commits that must travel with it. */
  commits?: string[];
  changes?: Iterable<FileChange>;
  /** `changes` has every file. */
  isWhole?: boolean;
}

export class StateRemote {
  readonly scratch: ScratchRepository;
  readonly #url: string;
  readonly #isShallow: boolean;
  #source?: string;

  /** Without a `lender`, only a run's last checkpoint is fetched, and none of the project's commits. */
  constructor(url: string, options: ScratchOptions) {
    this.#url = url;
    this.#isShallow = options.lender === undefined;
    this.scratch = new ScratchRepository(options);
  }

  /** Every run's card, oldest first; or that of one run. */
  async cards(only = "*"): Promise<RunCard[]> {
    const pattern = only === "*" ? only : `${only}*`;
    await this.#reach([
      "fetch",
      "--quiet",
      "--no-tags",
      "--",
      this.#url,
      `+${CARDS}/${pattern}:refs/listed/${pattern}`,
    ]);
    const listed = await gitBuffer(this.scratch.git, ["for-each-ref", "--format=%(subject)", `refs/listed/${only}`]);
    return listed
      .toString()
      .split("\n")
      .flatMap((line) => {
        const stored = parseJson(line) as Partial<Checkpoint> | undefined;
        refuseNewer(stored, CHECKPOINT_FORMAT, `Run ${stored?.card?.run} on the state remote`, "checkpoint");
        return stored?.card ?? [];
      });
  }

  async tip(run: string): Promise<string | undefined> {
    return /^\w+/.exec(await this.#reach(["ls-remote", "--", this.#url, `${RUNS}/${run}`]))?.[0];
  }

  async fetch(run: string): Promise<StoredRun | undefined> {
    if (!RUN_ID.test(run)) return undefined;
    const depth = this.#isShallow ? ["--depth=1"] : [];
    // As a pattern it is no error for it to match nothing.
    const refspec = `+${RUNS}/${run}*:refs/fetched/${run}*`;
    await this.#reach(["fetch", "--quiet", "--no-tags", ...depth, "--", this.#url, refspec]);
    const names = `refs/fetched/${run}\nrefs/fetched/${run}:${STORED.checkpoint}\n`;
    const printed = (await gitBuffer(this.scratch.git, ["cat-file", "--batch"], names)).toString();
    const commit = /^(\w+) commit /.exec(printed)?.[1];
    if (commit === undefined) return undefined;
    const checkpoint = parseJson(/^\w+ blob \d+\n(.*)/ms.exec(printed)?.[1] ?? "") as Checkpoint | undefined;
    refuseNewer(checkpoint, CHECKPOINT_FORMAT, `Run ${run} on the state remote`, "checkpoint");
    const isOfRun = checkpoint?.card?.run === run;
    const field = isOfRun ? damagedField(checkpoint) : undefined;
    if (isOfRun && field === undefined) return { commit, checkpoint };
    const fault = field
      ? `has a missing or invalid \`${field}\` in ${STORED.checkpoint}`
      : "is not a checkpoint of that run";
    const message = `${RUNS}/${run} on the state remote ${fault}. Move the ref back to its last commit by opc.`;
    throw new OpcError("damaged-run", message);
  }

  read({ commit }: StoredRun, path: string): Promise<Buffer> {
    return gitBuffer(this.scratch.git, ["cat-file", "blob", `${commit}:${path}`]);
  }

  /** Writes a checkpoint's files, or one folder of them, into `folder`. */
  async checkOut({ commit }: StoredRun, folder: string, part = ""): Promise<void> {
    mkdirSync(folder, { recursive: true });
    const index = join(this.scratch.folder, `index-${Math.random().toString(36).slice(2)}`);
    const env = { ...this.scratch.git.env, GIT_WORK_TREE: folder, GIT_INDEX_FILE: index };
    await git({ cwd: folder, env }, ["-c", "core.bare=false", "read-tree", "--reset", "-u", `${commit}:${part}`]);
  }

  /** Commits the drafts here. `push` then sends them. */
  async write(drafts: readonly Draft[]): Promise<StoredRun[]> {
    const updated = new Date().toISOString();
    const stamped = drafts.map((draft) => ({
      ...draft,
      checkpoint: { ...draft.checkpoint, format: CHECKPOINT_FORMAT, card: { ...draft.checkpoint.card, updated } },
    }));
    await writeCommits(this.scratch.git, stamped.flatMap(commitsOf));
    const first = stamped.find(({ previous, checkpoint }) => checkpoint.work && !previous?.checkpoint.work);
    this.#source = first?.checkpoint.work?.source;
    return stamped.map(({ checkpoint }) => ({
      checkpoint,
      commit: readFileSync(join(this.scratch.folder, RUNS, checkpoint.card.run), "utf8").trim(),
    }));
  }

  /** Sends all that was written, or nothing. Gives git's words if that failed, which may be for any reason. */
  async push(): Promise<string | undefined> {
    const source = this.#source ? [`${this.#source}:${SOURCES}/${this.#source}`] : [];
    // A card has no history. It can replace the last only in a push that the run's own ref allows.
    const refspecs = [`${RUNS}/*:${RUNS}/*`, `+${CARDS}/*:${CARDS}/*`, ...source];
    const { code, stderr } = await tryGit(this.scratch.git, [
      "push",
      "--quiet",
      "--atomic",
      "--",
      this.#url,
      ...refspecs,
    ]);
    return code === 0 ? undefined : stderr;
  }

  /**
   * Stores what `next` makes of the latest checkpoint, and asks it again whenever somebody else was first.
   * `next` may throw, or give nothing to leave the run as it is.
   */
  async update(
    stored: StoredRun,
    next: (latest: StoredRun) => Promise<Checkpoint | undefined> | Checkpoint | undefined,
  ): Promise<StoredRun> {
    for (let previous = stored; ; ) {
      const checkpoint = await next(previous);
      if (!checkpoint) return previous;
      const [written = previous] = await this.write([{ checkpoint, previous }]);
      const latest = await this.publish(written, previous);
      if (latest.commit === written.commit) return latest;
      previous = latest;
    }
  }

  /** Pushes one run. Gives what the remote has then, which is another's checkpoint if that came first. */
  async publish(written: StoredRun, previous: StoredRun | undefined): Promise<StoredRun> {
    let failure = "";
    // A ref that another push has locked is free a moment later.
    for (let tries = 0; tries < 3; tries++) {
      const said = await this.push();
      if (said === undefined) return written;
      failure = said;
      const latest = await this.fetch(written.checkpoint.card.run);
      if (latest && latest.commit !== previous?.commit) return latest;
    }
    throw this.refusal(failure);
  }

  refusal(said: string): OpcError {
    const hint = /shallow/.test(said) ? "Run `git fetch --unshallow`" : "Fix that";
    return new OpcError(
      "state-refused",
      hidden(`The state remote ${this.#url} refused a push:\n${said}\n${hint}, then try again.`),
    );
  }

  close(): void {
    this.scratch.remove();
  }

  async #reach(args: string[]): Promise<string> {
    const { code, stdout, stderr } = await tryGit(this.scratch.git, args);
    // A shallow fetch of nothing fails, and says nothing.
    if (code === 0 || (args.includes("--depth=1") && stderr === "")) return stdout.toString();
    const hint = "Check `fleet.state` in .opc/opc.yaml, and that git can reach it without asking for a password.";
    const message = `The state remote ${this.#url} cannot be reached: ${stderr.split("\n", 1)[0]}\n${hint}`;
    throw new OpcError("state-unreachable", hidden(message));
  }
}

/** An address may hold a password. */
const hidden = (text: string): string => redact(text, secretValues(process.env));

function commitsOf({ checkpoint, previous, commits = [], changes = [], isWhole }: Draft): NewCommit[] {
  const { format, card, epoch } = checkpoint;
  function* files(): Iterable<FileChange> {
    yield* changes;
    yield { path: STORED.checkpoint, content: Buffer.from(jsonFile(checkpoint)) };
  }
  const parents = [...(previous ? [previous.commit] : []), ...commits];
  const message = `${card.status} in epoch ${epoch}\n`;
  return [
    { ref: `${RUNS}/${card.run}`, message, parents, isWhole: isWhole || !previous, changes: files() },
    { ref: `${CARDS}/${card.run}`, message: JSON.stringify({ format, card }), parents: [], changes: [] },
  ];
}
