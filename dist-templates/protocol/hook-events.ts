import type { Rule } from "./rule.ts";

/** The moments at which a host starts one of opc's hooks. Each has a script of its name. */
export const HOOK_EVENTS = ["guard", "stop", "session-start", "result"] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** The hooks that a project needs. `result` would run after every tool call, so it is there only for a rule that asks. */
export function hookEventsFor(rules: readonly Rule[], { holdsStops } = { holdsStops: true }): HookEvent[] {
  const hasRule = (event: HookEvent): boolean => rules.some((rule) => rule.event === event);
  return HOOK_EVENTS.filter((event) => (event !== "result" || hasRule(event)) && (event !== "stop" || holdsStops));
}
