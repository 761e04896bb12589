type RuleAction = "deny" | "ask" | "warn" | "holder-only";

export interface PackageSettings {
  /** How old a package must be. */
  days: number;
  /** Names that are not looked up. */
  allow: string[];
}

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
  discards?: "files" | "commits";
  packages?: PackageSettings;
  /** Without it, the rule is about a tool call that is about to be made. */
  event?: "stop" | "result";
  during?: string[];
  branch?: string[];
  /** The ids of other rules. It comes with `withinMs`. */
  after?: string[];
  withinMs?: number;
  /** A rule has `action` or `require`, never both. */
  action?: RuleAction;
  /** Gates, each of which needs evidence. */
  require?: string[];
  reason?: string;
}

/** Whether git's own hooks apply the rule too. Other rules are for agents, and would get in a person's way. */
export function bindsGit({ command, require, action }: Rule): boolean {
  const isAboutGit = command?.some((written) => /^git(\s+(commit|push)\b|$)/.test(written)) ?? false;
  return isAboutGit && (require !== undefined || action === "holder-only");
}
