/** What is known, at each point of a list, about the results of its steps. */
import { ABORT, type Edge } from "#protocol/graph.ts";
import { graphOf } from "../../resolve/graph.ts";
import type { Step } from "../../resolve/model.ts";

/** What an expression may assume of one step's result. */
export type Knowledge =
  | { kind: "none"; because: "later" | "itself" | "jumped" | "concurrent" }
  /** `passed` holds if there is a result at all. */
  | { kind: "result"; certain: boolean; passed: boolean };

/** Sets of steps, one bit each. */
interface ResultSets {
  possible: bigint;
  certain: bigint;
  perhapsUnpassed: bigint;
}

/** A step that can be read by its id in a list: one of the list's own, or one inside a `parallel` of it. */
interface Member {
  step: Step;
  position: number;
  bit: bigint;
  /** The `parallel` steps around it. */
  within: Step[];
}

export class Results {
  readonly members = new Map<string, Member>();
  readonly #steps: readonly Step[];
  /** The first bit of each position, and one more for the end of the list. */
  readonly #firstBits: bigint[] = [];
  /** For each position, the members that certainly have a result once it has run. */
  readonly #ran: bigint[] = [];
  #sets: Map<number, ResultSets> | undefined;

  constructor(steps: readonly Step[]) {
    this.#steps = steps;
    let bit = 1n;
    const add = (step: Step, position: number, within: Step[]): bigint => {
      const own = bit;
      bit <<= 1n;
      if (!this.members.has(step.id)) this.members.set(step.id, { step, position, bit: own, within });
      return (step.kind === "parallel" ? step.steps : []).reduce((ran, inner) => {
        const inside = add(inner, position, [...within, step]);
        return inner.if ? ran : ran | inside;
      }, own);
    };
    for (const [position, step] of steps.entries()) {
      this.#firstBits.push(bit);
      this.#ran.push(add(step, position, []));
    }
    this.#firstBits.push(bit);
  }

  /** `reader` is the member that holds the expression, or undefined for the list's `result`. */
  knowledge(member: Member, reader: Step | undefined): Knowledge {
    const position = (reader && this.members.get(reader.id)?.position) ?? this.#steps.length;
    this.#sets ??= this.#solve();
    const sets = this.#sets.get(position);
    if (!sets) return { kind: "result", certain: true, passed: true };

    if (member.position === position && member.within.length > 0 && member.step !== reader) {
      return { kind: "none", because: "concurrent" };
    }
    const earlier = member.position < position;
    if (!(sets.possible & member.bit)) {
      if (graphOf(this.#steps).doubtful) return { kind: "result", certain: true, passed: true };
      return { kind: "none", because: earlier ? "jumped" : member.position === position ? "itself" : "later" };
    }
    // A person's `goto` at a halt leaves the later steps as they were, which no edge shows.
    return {
      kind: "result",
      certain: earlier && (sets.certain & member.bit) !== 0n,
      passed: earlier && !(sets.perhapsUnpassed & member.bit),
    };
  }

  /** Sweeps the list until nothing changes. Positions that nothing reaches stay undefined. */
  #solve(): Map<number, ResultSets> {
    const edges = graphOf(this.#steps).edges.flat();
    const known = new Map<number, ResultSets>([[0, { possible: 0n, certain: 0n, perhapsUnpassed: 0n }]]);
    for (let again = true; again; ) {
      again = false;
      for (const edge of edges) {
        const before = known.get(edge.from);
        if (!before || edge.to === ABORT) continue;
        const old = known.get(edge.to);
        const joined = join(this.#across(edge, before), old);
        known.set(edge.to, joined);
        again ||= edge.to <= edge.from && !(old && isSame(old, joined));
      }
    }
    return known;
  }

  #across({ from, to, after }: Edge, before: ResultSets): ResultSets {
    const own = this.#between(from, from + 1);
    const kept = ~this.#between(from, Math.max(to, from + 1));
    const ran = after !== "unrun";
    // A `parallel` can be blocked before its steps begin.
    const finished = after === "blocked" ? this.#firstBits[from] : this.#ran[from];
    return {
      possible: (before.possible & kept) | (ran ? own : 0n),
      certain: (before.certain & kept) | (ran ? (finished ?? 0n) : 0n),
      // A skipped step counts as passed, because `skip` is not offered where its output is then read.
      perhapsUnpassed: (before.perhapsUnpassed & kept) | (after === "failed" || after === "blocked" ? own : 0n),
    };
  }

  /** The members from one position up to, but without, another. */
  #between(start: number, end: number): bigint {
    return (this.#firstBits[end] ?? 0n) - (this.#firstBits[start] ?? 0n);
  }
}

function join(sets: ResultSets, other: ResultSets = sets): ResultSets {
  return {
    possible: sets.possible | other.possible,
    certain: sets.certain & other.certain,
    perhapsUnpassed: sets.perhapsUnpassed | other.perhapsUnpassed,
  };
}

function isSame(one: ResultSets, other: ResultSets): boolean {
  return (
    one.possible === other.possible && one.certain === other.certain && one.perhapsUnpassed === other.perhapsUnpassed
  );
}
