/** The governor's accounts. Pure, as it runs inside a Temporal workflow. Times are in milliseconds. */
import type { FleetCaps } from "#protocol/fleet.ts";
import type { PermitRequest, Refusal, Want } from "./queue.ts";

type Measure = "calls" | "starts" | "cost";
type Use = [at: number, amount: number];

export interface Accounts {
  caps: FleetCaps;
  paused: boolean;
  /** Oldest first. */
  used: Record<Measure, Use[]>;
  /** The calls in flight, by permit. */
  open: Record<string, { run: string; epoch: number; until: number; estimate: number }>;
  /** What a call is expected to cost, in US dollars. */
  estimate: number;
}

/** A call begins a moment after its permit, so the permit counts a little longer than the cap's period. */
const MARGIN_MS = 1000;
const CROWDED_MS = 500;
/** A pause ends with a person's `resume`, which wakes the runs. */
const PAUSED_MS = 10 * 60_000;
/** Uses this close in time, as a part of the period, are kept as one. That bounds the accounts' size. */
const GRAIN = 1 / 500;

export const newAccounts = (caps: FleetCaps): Accounts => ({
  caps,
  paused: false,
  used: { calls: [], starts: [], cost: [] },
  open: {},
  estimate: 1,
});

export function needsPermit({ caps }: Accounts, want: Want): boolean {
  return want === "start" ? !!caps.starts : want === "call" && !!(caps.calls ?? caps.cost ?? caps.concurrent);
}

/** Changes nothing. A run is not opened while it could make no call. */
export function refusalOf(accounts: Accounts, want: Want, now: number): Refusal | undefined {
  if (accounts.paused) return { reason: "The fleet is paused.", waitMs: PAUSED_MS };
  if (want === "step") return undefined;
  const { caps } = accounts;
  const permits = Object.values(accounts.open);
  const measure = want === "start" ? "starts" : "calls";
  const rateMs = waitFor(accounts, measure, now);
  if (rateMs > 0) return { reason: `The fleet is at its cap on ${measure}.`, waitMs: rateMs };

  const reason = "The fleet is at its cap on cost.";
  const costMs = waitFor(accounts, "cost", now);
  if (costMs > 0) return { reason, waitMs: costMs };
  const reserved = permits.filter(({ until }) => until + (caps.cost?.per ?? 0) > now);
  const estimates = reserved.reduce((total, { estimate }) => total + estimate, 0);
  if (waitFor(accounts, "cost", now, estimates) > 0) return { reason, waitMs: CROWDED_MS, isCrowded: true };
  if (permits.filter(({ until }) => until > now).length < (caps.concurrent ?? Infinity)) return undefined;
  return { reason: "The fleet is at its cap on concurrent calls.", waitMs: CROWDED_MS, isCrowded: true };
}

/** How long until what is counted, with `more`, is below the cap. */
function waitFor({ caps, used }: Accounts, measure: Measure, now: number, more = 0): number {
  const cap = caps[measure];
  if (!cap) return 0;
  let total = more;
  if (total >= cap.count) return cap.per;
  for (const [at, amount] of used[measure].toReversed()) {
    const leftMs = at + cap.per + MARGIN_MS - now;
    if (leftMs <= 0) break;
    total += amount;
    if (total >= cap.count) return leftMs;
  }
  return 0;
}

export function grant(accounts: Accounts, { id, want, run, epoch, lastsMs }: PermitRequest, now: number): void {
  for (const [other, { until }] of Object.entries(accounts.open))
    if (until <= now) settle(accounts, other, undefined, now);
  count(accounts, want === "start" ? "starts" : "calls", 1, now);
  if (want === "call") accounts.open[id] = { run, epoch, until: now + lastsMs, estimate: accounts.estimate };
}

export function settle(accounts: Accounts, id: string, cost: number | undefined, now: number): void {
  const permit = accounts.open[id];
  delete accounts.open[id];
  // A cost that comes after its permit was written off is still money spent.
  if (permit || cost) count(accounts, "cost", cost ?? permit?.estimate ?? 0, now);
  if (cost) accounts.estimate += (cost - accounts.estimate) / 4;
}

export function forget(accounts: Accounts, run: string, epoch: number, now: number): void {
  for (const [id, permit] of Object.entries(accounts.open)) {
    if (permit.run === run && permit.epoch < epoch) settle(accounts, id, undefined, now);
  }
}

function count({ caps, used }: Accounts, measure: Measure, amount: number, now: number): void {
  const per = caps[measure]?.per;
  if (per === undefined) return;
  const uses = used[measure].filter(([at]) => at + per + MARGIN_MS > now);
  const grain = (at: number): number => Math.floor(at / (per * GRAIN));
  const last = uses.at(-1);
  const joined = last && grain(last[0]) === grain(now) ? (uses.pop()?.[1] ?? 0) : 0;
  used[measure] = [...uses, [now, joined + amount]];
}
