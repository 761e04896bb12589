/** Marks on a chart where a run went. */
import { withoutItems } from "#protocol/address.ts";
import { worstVerdict } from "#protocol/findings.ts";
import { holdsSkip, type Visit } from "#protocol/trace.ts";
import { undoneVisits } from "../terminal/undone.ts";
import type { Arrow, Box, Chart, Destination } from "./drawing.ts";

export function markPath(chart: Chart, visits: readonly Visit[]): void {
  const latest = new Map<Box, Map<string, Visit>>();
  markList(chart, visits, latest);
  const undone = undoneVisits(visits);
  for (const [box, byAddress] of latest) {
    const last = [...byAddress.values()];
    box.skipped = last.some(holdsSkip);
    box.undone = last.every((visit) => undone.has(visit));
    box.fixes = last.flatMap(({ rounds }) => rounds).filter(({ fix }) => fix).length;
    const verdicts = last.flatMap(({ verdict }) => verdict ?? []);
    box.verdict = verdicts.length === byAddress.size ? worstVerdict(verdicts) : undefined;
  }
}

function markList(chart: Chart, visits: readonly Visit[], latest: Map<Box, Map<string, Visit>>): void {
  const positions = new Map(chart.boxes.map(({ address }, position) => [address, position]));
  const positionOf = (visit?: Visit): number | undefined => visit && positions.get(withoutItems(visit.address));
  const take = (arrow?: Arrow): Destination | undefined => {
    if (arrow) arrow.taken += 1;
    return arrow?.to;
  };
  /** A step whose `if` was false leaves no visit, but the run went through it. */
  const passOver = (start: Destination | undefined, next: Visit | undefined): void => {
    for (let place = start; typeof place === "number" && place !== positionOf(next); ) {
      place = take(chart.arrows[place]?.find(({ keys }) => keys.includes("otherwise")));
    }
  };

  if (visits.length > 0) passOver(0, visits[0]);
  for (const [index, visit] of visits.entries()) {
    const position = positionOf(visit) ?? -1;
    const box = chart.boxes[position];
    if (!box) continue;
    box.visits += 1;
    const isAfterFailure = (latest.get(box)?.get(visit.address)?.verdict ?? "pass") !== "pass";
    if (isAfterFailure) box.failedBefore = (box.failedBefore ?? 0) + 1;
    latest.set(box, (latest.get(box) ?? new Map()).set(visit.address, visit));
    for (const branch of visit.branches) if (box.inside) markList(box.inside, branch, latest);
    passOver(take(arrowTaken(chart.arrows[position] ?? [], visit, position)), visits[index + 1]);
  }
}

function arrowTaken(leaving: Arrow[], { route, verdict, skipped }: Visit, position: number): Arrow | undefined {
  if (route) return leaving.find(({ keys }) => keys.includes(route.exhausted ? `${route.key} exhausted` : route.key));
  // The plain way on, where there is one, comes first.
  const [first] = leaving;
  const leadsOn = first?.to === position + 1 || first?.to === "end";
  return leadsOn && (verdict === "pass" || skipped) ? first : undefined;
}
