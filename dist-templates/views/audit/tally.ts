/** Adds runs and denials up, one at a time, so that memory does not grow with the number of runs. */

import type { Denial } from "#hooks/denials.ts";
import { withoutItems } from "#protocol/address.ts";
import type { Severity } from "#protocol/findings.ts";
import { allVisits, type Visit } from "#protocol/trace.ts";
import { sum } from "#system/amounts.ts";
import type { History, Skip } from "./history.ts";

const DAY_MS = 86_400_000;

const NO_RUNS = {
  runs: 0,
  done: 0,
  failed: 0,
  stopped: 0,
  unfinished: 0,
  stalls: 0,
  skips: 0,
  agents: 0,
  timeMs: 0,
  tokens: 0,
  cost: 0,
  /** The agent calls that came without a cost, and so add nothing to it. */
  unpriced: 0,
};
const NO_FINDINGS: Record<Severity, number> = { critical: 0, warning: 0, suggestion: 0 };

export type RunCounts = typeof NO_RUNS;
export type FindingCounts = typeof NO_FINDINGS;
type Rows<Counts> = ({ name: string } & Counts)[];

export interface Audit {
  total: RunCounts & { denials: number };
  /** Each is named by its Monday, in UTC. */
  weeks: Rows<RunCounts & { denials: number }>;
  flows: Rows<RunCounts>;
  gates: Rows<{ visits: number; passed: number; passedFirst: number; rounds: number; mostRounds: number }>;
  checks: Rows<FindingCounts & { judgings: number }>;
  roles: Rows<FindingCounts & { judgings: number; agents: number; cost: number }>;
  stalls: Rows<{ stalls: number }>;
  skips: Skip[];
  denials: Rows<{ denied: number; asked: number }>;
}

/** Rows of counts by name. A row is made when it is first asked for. */
class Counters<Counts extends object> {
  readonly #rows = new Map<string, { name: string } & Counts>();
  readonly #blank: Counts;

  constructor(blank: Counts) {
    this.#blank = blank;
  }

  of(name: string): Counts {
    const row = this.#rows.get(name) ?? { name, ...this.#blank };
    this.#rows.set(name, row);
    return row;
  }

  /** The heaviest first, and then by name. */
  rows(weight: (row: Counts) => number = () => 0): Rows<Counts> {
    return [...this.#rows.values()].sort(
      (one, other) => weight(other) - weight(one) || (one.name < other.name ? -1 : 1),
    );
  }
}

function weekOf(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - ((date.getUTCDay() + 6) % 7) * DAY_MS).toISOString().slice(0, 10);
}

export class Tally {
  readonly #total = { ...NO_RUNS, denials: 0 };
  readonly #weeks = new Counters({ ...NO_RUNS, denials: 0 });
  readonly #flows = new Counters(NO_RUNS);
  readonly #gates = new Counters({ visits: 0, passed: 0, passedFirst: 0, rounds: 0, mostRounds: 0 });
  readonly #checks = new Counters({ judgings: 0, ...NO_FINDINGS });
  readonly #roles = new Counters({ judgings: 0, ...NO_FINDINGS, agents: 0, cost: 0 });
  readonly #stalls = new Counters({ stalls: 0 });
  readonly #skips: Skip[] = [];
  readonly #denials = new Counters({ denied: 0, asked: 0 });

  addRun({ run, calls, skips }: History): void {
    const visits = allVisits(run.trace.visits);
    const { status, progress, opened } = run;
    const stalls = sum(visits.map((visit) => visit.stalls));
    const unpriced = calls.filter(({ cost }) => cost === undefined).length;
    for (const counts of [this.#total, this.#weeks.of(weekOf(opened.at)), this.#flows.of(opened.name)]) {
      counts.runs++;
      counts[status === "working" || status === "waiting" ? "unfinished" : status]++;
      counts.stalls += stalls;
      counts.skips += skips.length;
      counts.unpriced += unpriced;
      for (const measure of ["agents", "timeMs", "tokens", "cost"] as const) counts[measure] += progress.used[measure];
    }
    for (const { role, cost = 0 } of calls) {
      this.#roles.of(role).agents++;
      this.#roles.of(role).cost += cost;
    }
    this.#skips.push(...skips);
    const roleAt = new Map(calls.map(({ address, role }) => [address, role]));
    for (const visit of visits) this.#addVisit(visit, roleAt);
  }

  addDenial({ at, policy, rule, action }: Denial): void {
    this.#total.denials++;
    this.#weeks.of(weekOf(at)).denials++;
    this.#denials.of(`${policy}/${rule}`)[action === "ask" ? "asked" : "denied"]++;
  }

  get audit(): Audit {
    const blocking = ({ critical, warning }: FindingCounts): number => critical + warning;
    return {
      total: this.#total,
      weeks: this.#weeks.rows(),
      flows: this.#flows.rows(({ runs }) => runs),
      gates: this.#gates.rows(({ rounds, visits }) => rounds / visits),
      checks: this.#checks.rows(blocking),
      roles: this.#roles.rows(blocking),
      stalls: this.#stalls.rows(({ stalls }) => stalls),
      skips: this.#skips,
      denials: this.#denials.rows(({ denied, asked }) => denied + asked),
    };
  }

  #addVisit(visit: Visit, roleAt: ReadonlyMap<string, string>): void {
    const step = `${visit.flow}/${visit.step}`;
    if (visit.stalls > 0) this.#stalls.of(step).stalls += visit.stalls;
    const name = visit.gate ?? step;
    const judged = visit.rounds.filter(({ judges }) => judges.length > 0);
    if (judged.length > 0 && (visit.kind === "gate" || visit.kind === "review" || judged.some(({ fix }) => fix))) {
      const gate = this.#gates.of(name);
      gate.visits++;
      gate.passed += Number(judged.at(-1)?.verdict === "pass");
      gate.passedFirst += Number(judged[0]?.verdict === "pass");
      gate.rounds += judged.length;
      gate.mostRounds = Math.max(gate.mostRounds, judged.length);
    }

    const judgeAt = (address: string): FindingCounts & { judgings: number } => {
      const role = roleAt.get(address);
      return role ? this.#roles.of(role) : this.#checks.of(name + withoutItems(address.slice(visit.address.length)));
    };
    // A check that could not run has found nothing, and a finding that outlasts a fix is still one finding.
    const seen = new Set<string>();
    for (const { judges, findings } of judged.filter(({ verdict }) => verdict !== "blocked")) {
      for (const address of judges) judgeAt(address).judgings++;
      for (const { address, severity, location, problem } of findings) {
        const key = JSON.stringify([address, location, problem.split("\n", 1)]);
        if (!seen.has(key)) judgeAt(address)[severity]++;
        seen.add(key);
      }
    }
  }
}
