/** Opens nested gates into one list of checks, each with what it inherits from the gates around it. */
import type { PassedGate } from "#protocol/effects.ts";
import type { Severity } from "#protocol/findings.ts";
import type { JsonObject } from "#protocol/json.ts";
import { conform } from "#protocol/schema.ts";
import { conformed, evaluate, inside, notify } from "./context.ts";
import type { Check, CheckOptions, Context, Expression, Gate, GateCheck, Probe, Review } from "./types.ts";
import { milder } from "./verdict.ts";

interface Inherited {
  /** The change must touch each of these lists of globs. */
  paths: string[][];
  maxSeverity: Severity;
  defer: boolean;
  moderate?: GateCheck["moderate"];
  /** The named gates that it is a part of. */
  partOf: PassedGate[];
}

export interface Planned<C = Probe | Review> extends Inherited {
  check: C;
  at: Context;
}

export interface Plan {
  checks: Planned[];
  /** The gates for which a pass is evidence: those that are judged whole, with their default inputs. */
  gates: PassedGate[];
  /** The step's own checks were all left out. What extensions add does not stand in for them. */
  empty: boolean;
}

export function gateCheck(options: CheckOptions & { gate(): Gate; with?: Expression<JsonObject> }): GateCheck {
  return { ...options, kind: "gate" };
}

export function planChecks(step: Context, own: Check, warnings?: "iterate" | "defer"): Plan {
  const plan: Plan = { checks: [], gates: [], empty: false };
  let leftOut = 0;
  const add = (at: Context, check: Check, outer: Inherited): void => {
    if (check.if && !evaluate(at, check.if)) return;
    const paths = check.paths ? [...outer.paths, check.paths] : outer.paths;
    const inherited = { ...outer, paths, maxSeverity: milder(outer.maxSeverity, check.severity ?? "critical") };
    if (check.kind !== "gate") {
      plan.checks.push({ ...inherited, check, at });
      return;
    }

    const gate = check.gate();
    const given = check.with ? evaluate(at, check.with) : {};
    const inputs = conformed(gate.inputs, given, `${gate.identity?.name}'s inputs`);
    const moderate = check.moderate ?? outer.moderate;
    const softened = inherited.maxSeverity !== "critical" || paths.length > 0 || moderate || (outer.defer && !warnings);
    const defaults = !gate.inputs || JSON.stringify(inputs) === JSON.stringify(conform(gate.inputs, {}, "").value);
    const before = { leftOut, checks: plan.checks.length };
    for (const { id, variable } of gate.leftOut ?? []) {
      leftOut += 1;
      notify(at, `The check "${inside(at, id).address}" was left out, because vars.${variable} is empty.`);
    }
    const gates = gate.identity && defaults ? [...(at.gates ?? []), gate.identity] : at.gates;
    const within = gate.identity ? { ...at, locals: { inputs }, gates } : at;
    const defer = warnings ? outer.defer : outer.defer || gate.warnings === "defer";
    const partOf = gate.identity ? [...outer.partOf, gate.identity] : outer.partOf;
    const passedOn = { ...inherited, defer, moderate, partOf };
    for (const member of gate.checks) add(inside(within, member.id ?? ""), member, passedOn);
    // Alone it would be blocked, so the checks beside it cannot earn it a pass.
    const empty = leftOut > before.leftOut && plan.checks.length === before.checks;
    if (gate.identity && defaults && !softened && !empty) {
      plan.gates.push({ ...gate.identity, includes: gatesWithin(gate.identity, plan.checks.slice(before.checks)) });
    }
  };

  const top: Inherited = { paths: [], maxSeverity: "critical", defer: warnings === "defer", partOf: [] };
  add(step, own, top);
  plan.empty = leftOut > 0 && plan.checks.length === 0;
  for (const check of step.addedChecks) add(inside(step, check.id ?? ""), check, top);
  return plan;
}

/** The digests of the gates inside `outer` whose checks can fail it. */
function gatesWithin(outer: PassedGate, checks: Planned[]): string[] {
  const binding = checks.filter(({ maxSeverity }) => maxSeverity !== "suggestion");
  const inner = binding.flatMap(({ partOf }) => partOf.slice(partOf.indexOf(outer) + 1));
  return [...new Set(inner.map(({ digest }) => digest))];
}
