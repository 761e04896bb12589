export type RuleAction = "deny" | "ask" | "warn" | "holder-only";

/** A policy rule after overrides. It applies when all the keys that it has hold; each list holds alternatives. */
export interface Rule {
  id: string;
  policy: string;
  command?: string[];
  flags?: string[];
  unless?: string[];
  args?: string[];
  write?: string[];
  read?: string[];
  content?: string[];
  tool?: string[];
  event?: "stop";
  during?: string[];
  /** A rule has `action` or `require`, never both. */
  action?: RuleAction;
  /** Gates, each of which needs evidence. */
  require?: string[];
  reason?: string;
}
