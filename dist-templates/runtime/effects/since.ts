/** Turns what an effect measures from into a snapshot. */
import type { HeadState } from "#protocol/base.ts";
import type { PassedGate, Since } from "#protocol/effects.ts";
import { branchBase } from "#workspace/change/base.ts";
import { commitUnder, followHead, hasSwitched, readHead } from "#workspace/change/head.ts";
import { baseAfterPasses } from "#workspace/evidence/passed-files.ts";
import { snapshotOfHead } from "#workspace/git/base.ts";
import { openWorkspace, type Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";

type BaseContext = Pick<EffectContext, "root" | "base" | "start" | "trunk">;

/** The bases of one effect, which works in `workspace`. */
export class Bases {
  /** What the person should know of how they were found. */
  readonly notices = new Set<string>();
  readonly #workspace: Workspace;
  readonly #context: BaseContext;
  #project?: Promise<Workspace>;
  #head?: Promise<HeadState | undefined>;

  constructor(workspace: Workspace, context: BaseContext, isCopy: boolean) {
    this.#workspace = workspace;
    this.#context = context;
    if (!isCopy) this.#project = Promise.resolve(workspace);
  }

  /** HEAD is always the project's: a copy's own already holds the edits that it began with. */
  project(): Promise<Workspace> {
    this.#project ??= openWorkspace(this.#context.root);
    return this.#project;
  }

  head(): Promise<HeadState | undefined> {
    this.#head ??= this.project().then(async (project) => {
      const head = await readHead(project);
      if (!head || project === this.#workspace) return head;
      return { ...head, commit: await commitUnder(project, this.#workspace) };
    });
    return this.#head;
  }

  async of(since: Since): Promise<string> {
    if (since === "head") return snapshotOfHead(await this.project());
    if (typeof since !== "string") return this.#followed(since.snapshot, since.head);
    const { base, start, trunk } = this.#context;
    if (since === "run") {
      const [then, now] = [start?.head, start?.from === "trunk" ? await this.head() : undefined];
      if (!then || !now || !(await hasSwitched(await this.project(), then, now))) return this.#followed(base, then);
      // A run that judges a branch judges the one that is checked out.
      this.notices.add(`${movement(then, now)}, and that is the branch that is judged.`);
    }
    const { snapshot, doubt } = await branchBase(await this.project(), trunk);
    if (doubt !== undefined) this.notices.add(doubt);
    return snapshot;
  }

  /** When a whole branch is judged: the base without what one of `gates` has passed there before. */
  async afterPasses(since: Since, gates: PassedGate[] = []): Promise<string> {
    const base = await this.of(since);
    const isBranch = since === "branch" || (since === "run" && this.#context.start?.from === "trunk");
    return isBranch ? baseAfterPasses(await this.project(), base, gates) : base;
  }

  /** The base without what an unfinished run left, which is judged with this run's work but is not its work. */
  ofOwnWork(since: Since): Promise<string> {
    const { start } = this.#context;
    return since === "run" && start?.files ? this.#followed(start.files, start.head) : this.of(since);
  }

  async #followed(snapshot: string, then: HeadState | undefined): Promise<string> {
    const now = then && (await this.head());
    if (!then || !now) return snapshot;
    const followed = await followHead(await this.project(), snapshot, then, now);
    if (followed !== snapshot || (await hasSwitched(await this.project(), then, now))) {
      this.notices.add(`${movement(then, now)}. Commits that were made elsewhere do not count as its change.`);
    }
    return followed;
  }
}

function movement(then: HeadState, now: HeadState): string {
  const name = ({ branch }: HeadState): string => (branch === undefined ? "a detached commit" : `"${branch}"`);
  return `HEAD moved ${then.branch === now.branch ? "" : `from ${name(then)} to ${name(now)} `}during the run`;
}
