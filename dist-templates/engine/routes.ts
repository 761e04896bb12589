import type { PersonAnswer, WaitKind } from "#protocol/effects.ts";
import { HALT } from "#protocol/findings.ts";
import { critical, perform } from "./context.ts";
import { deferWarnings } from "./deferred.ts";
import type { Context, Ending, Route, Step, Target } from "./types.ts";

/** How often each backward target has been taken since its list was entered. */
export type RouteCounts = Map<Target, number>;

export interface Move {
  /** A step id, `next`, `end` or `abort`. Without one, the verdict rises. */
  to?: string;
  note?: string;
  retry?: true;
}

/** Decides where the run goes after a step: along a route, up to an enclosing step, or to a person. */
export async function leaveStep(
  at: Context,
  step: Step,
  ending: Ending,
  counts: RouteCounts,
  ranBefore: () => string[],
): Promise<Move> {
  const routeFor = (key: string): Route | undefined => step.routes?.find(({ when }) => when.includes(key));
  const hasRoom = (target: Target): boolean => (counts.get(target) ?? 0) < (target.max ?? Infinity);
  const openTarget = (route: Route): Target | undefined =>
    [route, route.exhausted].find((target) => target && hasRoom(target));
  const follow = (route: Route, target: Target): Move => {
    counts.set(target, (counts.get(target) ?? 0) + 1);
    at.visit.route = { key: route.key, exhausted: target !== route };
    if (route.defer && target.max === undefined) deferWarnings(at, ending.findings);
    return { to: target.to };
  };

  const verdict = ending.skipped ? "pass" : ending.verdict;
  const confirmed = ending.skipped ? undefined : ending.confirmed;
  const route = ending.halts ? undefined : ((confirmed && routeFor(confirmed)) ?? routeFor(ending.choice ?? verdict));
  const target = route && openTarget(route);
  if (route && target) return follow(route, target);
  if (!route && verdict === "pass") return { to: "next" };
  if (!route && !ending.halts && (confirmed || at.routed.includes(verdict))) return {};

  // A skip goes where a pass would have gone, so that later steps find what the compiler promised them.
  const onward = routeFor("pass");
  const onwardTarget = onward && openTarget(onward);
  const canSkip = verdict !== "pass" && !step.needed && (!onward || onwardTarget !== undefined);
  const used = route && `The route back to "${route.to}" has been taken as often as it may be (${route.max}).`;
  const reason = [verdict === "pass" ? "" : (ending.reason ?? findingsReason(ending)), used].filter(Boolean).join(" ");

  // A limit, a security gate and a breach of the rules always need a person.
  if (verdict !== "pass" && !ending.halts && !ending.security) {
    const own = routeFor(HALT);
    const ownTarget = own && openTarget(own);
    const isRoutedAround = at.routed.filter((key) => key === HALT).length > (own ? 1 : 0);
    if (ownTarget || isRoutedAround) explainHalt(at, step, ending, reason);
    if (own && ownTarget) return follow(own, ownTarget);
    if (isRoutedAround) return {};
  }
  const answer = await halt(at, { ...ending, verdict, reason }, canSkip, ranBefore());

  if (answer.choice === "skip" && canSkip) {
    at.visit.skipped = true;
    return onward && onwardTarget ? follow(onward, onwardTarget) : { to: "next" };
  }
  if (answer.choice === "goto" && answer.target !== undefined) return { to: answer.target, note: answer.note };
  for (const own of step.routes ?? []) counts.delete(own);
  return { to: step.id, note: answer.note, retry: true };
}

/** A route carries findings and no reason, so what a person would have been told becomes the first finding. */
function explainHalt(at: Context, step: Step, ending: Ending, reason: string): void {
  ending.reason = reason;
  if (ending.findings.some(({ problem }) => problem === reason)) return;
  ending.findings = [critical(at, reason), ...ending.findings];
  Object.assign(at.steps[step.id] ?? {}, { findings: ending.findings });
}

/** Waits for a person. `stop` never comes back: the runtime ends the run. */
export async function halt(at: Context, ending: Ending, canSkip: boolean, targets: string[]): Promise<PersonAnswer> {
  const choices = ["retry", ...(canSkip ? ["skip"] : []), ...(targets.length > 0 ? ["goto"] : []), "stop"];
  const { reason = "", findings, security } = ending;
  const wait = waitKindOf(ending);
  return (await perform(at, { kind: "person", wait, reason, choices, targets, findings, security })) as PersonAnswer;
}

function waitKindOf({ verdict, stalled }: Ending): WaitKind {
  if (verdict === "pass") return "limit";
  if (verdict === "blocked") return "blocked";
  return stalled ? "stalled" : "verdict";
}

/** "2 critical findings and 1 warning are open." */
export function findingsReason({ findings }: Pick<Ending, "findings">): string {
  const amounts = [
    ["critical", "critical finding"],
    ["warning", "warning"],
  ].map(([severity, noun]) => ({ noun, n: findings.filter((f) => f.severity === severity && !f.deferred).length }));
  const open = amounts.filter(({ n }) => n > 0);
  if (open.length === 0) return "It did not pass.";
  const words = open.map(({ noun, n }) => `${n} ${noun}${n === 1 ? "" : "s"}`).join(" and ");
  return `${words} ${open.length === 1 && open[0]?.n === 1 ? "is" : "are"} open.`;
}
