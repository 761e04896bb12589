/** The moments at which a host starts one of opc's hooks. Each has a script of its name. */
export const HOOK_EVENTS = ["guard", "stop", "session-start"] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];
