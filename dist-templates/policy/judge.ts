/** What the policies say to one tool call. The hooks and `opc guard` both ask here. */

import { HOSTS } from "#protocol/hosts.ts";
import type { Rule } from "#protocol/rule.ts";
import type { Act, Directories } from "./act.ts";
import { ALWAYS_ON, ALWAYS_ON_POLICY, DECIDE_RULE, RESUME_RULE } from "./always-on.ts";
import { mayRunOn } from "./branch.ts";
import { discardsCommits, discardsFiles } from "./discards.ts";
import type { PolicyFacts } from "./facts.ts";
import { type Match, matchRule } from "./match.ts";
import { contentPattern } from "./patterns.ts";
import { treeOfAct, unmetRequirement } from "./requirement.ts";
import { invocationOf, valuesOf } from "./shell/arguments.ts";
import { actsOf, type ToolCall } from "./tools.ts";
import { vetInstall } from "./vetting.ts";

const STRONGEST_FIRST = ["deny", "ask", "warn"] as const;

export interface Ruling {
  action: (typeof STRONGEST_FIRST)[number];
  rule: Rule;
  match: Match;
  /** The rule's own reason, then what stands in the way here. */
  reason: string;
}

const DOUBTS = {
  unparsed: "The line could not be parsed, so opc cannot tell what it would run. Check its quoting.",
  "unknown-path": "A path in the line is only known once it runs. Write the path out, so that it can be checked.",
};

/** What every rule is held against. */
interface Situation {
  tool: string;
  acts: Act[];
  dirs: Directories;
  facts: PolicyFacts;
}

/** One ruling for each rule that objects, strongest first. None means that the call may go ahead. */
export async function judge(
  call: ToolCall,
  rules: readonly Rule[],
  dirs: Directories,
  facts: PolicyFacts,
): Promise<Ruling[]> {
  const situation = { tool: call.tool, acts: actsOf(call, dirs, facts.currentText), dirs, facts };
  const rulings: Ruling[] = [];
  for (const rule of [...ALWAYS_ON, ...rules].filter(({ event }) => !event)) {
    const matches = matchesNow(rule, situation);
    const ruling = matches.length > 0 ? await decide(rule, matches, situation) : undefined;
    // Many rules may name the program of a line that cannot be parsed, and all would say the same.
    if (ruling && !(isGuess(ruling) && rulings.some(isGuess))) rulings.push(ruling);
  }
  return STRONGEST_FIRST.flatMap((action) => rulings.filter((ruling) => ruling.action === action));
}

/** The warnings about what a call gave back. In these rules, `content` is about that text. */
export function judgeResult(
  call: ToolCall,
  result: string,
  rules: readonly Rule[],
  dirs: Directories,
  facts: PolicyFacts,
): Ruling[] {
  const situation = { tool: call.tool, acts: actsOf(call, dirs, facts.currentText), dirs, facts };
  return rules.flatMap((rule) => {
    const [match] = rule.event === "result" ? matchesNow({ ...rule, content: undefined }, situation) : [];
    const content = match && rule.content?.find((pattern) => contentPattern(pattern).test(result));
    if (!match || (rule.content && content === undefined)) return [];
    return ruling(rule, { ...match, held: { ...match.held, content } }, "warn");
  });
}

/** The matches for which the rule's other keys hold too: those about runs, the chat and the repository. */
function matchesNow(rule: Rule, { tool, acts, dirs, facts }: Situation): Match[] {
  const matches = matchRule(rule, tool, acts, dirs);
  if (matches.length === 0 || !holdsNow(rule, facts)) return [];
  if (rule.policy === ALWAYS_ON_POLICY && rule.id === RESUME_RULE && !facts.hasPausedRun()) return [];
  const { repository } = facts;
  const discards = (act: Act): boolean =>
    rule.discards === "files" ? discardsFiles(act, acts, dirs, repository) : discardsCommits(act, repository);
  return matches.filter(({ act }) => {
    if (isPermittedRetry(rule, act, acts, dirs, facts)) return false;
    if (rule.discards && !act.unparsed && !discards(act)) return false;
    const tree = rule.branch && treeOfAct(act, dirs);
    return !rule.branch || (tree !== undefined && mayRunOn(rule.branch, act, acts, tree, repository));
  });
}

async function decide(rule: Rule, matches: Match[], { acts, dirs, facts }: Situation): Promise<Ruling | undefined> {
  if (rule.require) return ruleOnEvidence(rule, rule.require, matches, acts, dirs, facts);
  if (!rule.packages || rule.action === "holder-only" || !rule.action) return ruleByAction(rule, matches, dirs, facts);
  for (const match of matches) {
    if (match.doubt) return ruling(rule, match, rule.action);
    const objection = await vetInstall(rule.packages, match.act, acts, facts);
    if (!objection) continue;
    if (!objection.unsure) return ruling(rule, match, rule.action, objection.detail);
    return { action: rule.action === "warn" ? "warn" : "ask", rule, match, reason: objection.detail };
  }
  return undefined;
}

function isGuess({ action, match }: Ruling): boolean {
  return action === "ask" && match.doubt === "unparsed";
}

export function sentenceOf({ rule, reason }: Ruling): string {
  return `opc rule "${rule.id}"${reason ? `: ${reason}` : " applies to this call."}`;
}

/** Whether a rule's `during` and `after` hold. */
export function holdsNow({ during, after, withinMs = 0 }: Rule, facts: PolicyFacts): boolean {
  if (after && !facts.appliedLately(after, withinMs)) return false;
  return !during || facts.during().some((position) => during.includes(position));
}

function isPermittedRetry(rule: Rule, act: Act, acts: Act[], dirs: Directories, facts: PolicyFacts): boolean {
  if (rule.policy !== ALWAYS_ON_POLICY || rule.id !== DECIDE_RULE) return false;
  const invocation = invocationOf(act);
  const isRetry = invocation.operands.map(({ text }) => text).join(" ") === "decide retry";
  const tree = dirs.treeOf(act.folder);
  const run = valuesOf(invocation, "--run").at(-1);
  if (!isRetry || tree === undefined) return false;
  if (run === undefined && acts.slice(0, acts.indexOf(act) + 1).some((other) => mayChangePick(other, act)))
    return false;
  return facts.mayRetry(run, tree);
}

/** Whether part of a line could make its retry act on another run than the one that the hook finds now. */
function mayChangePick(act: Act, retry: Act): boolean {
  const { program, operands } = invocationOf(act);
  const namesChat = Object.values(HOSTS).some(
    ({ chatVariable }) => chatVariable && act.content?.text.includes(chatVariable),
  );
  const movesRuns = program === "opc" && act.content !== retry.content && operands[0]?.text !== "status";
  return namesChat || movesRuns || ["env", "sudo", "su", "doas"].includes(program);
}

async function ruleByAction(
  rule: Rule,
  matches: Match[],
  dirs: Directories,
  facts: PolicyFacts,
): Promise<Ruling | undefined> {
  const match = matches.find(({ doubt }) => !doubt) ?? matches[0];
  if (!match || !rule.action) return undefined;
  if (rule.action !== "holder-only") return ruling(rule, match, rule.action);
  for (const tree of new Set(matches.map(({ act }) => treeOfAct(act, dirs)))) {
    const claim = tree && (await facts.foreignClaim(tree));
    if (claim) return ruling(rule, match, claim.certain ? "deny" : "warn", `${claim.holder} holds "${claim.subject}".`);
  }
  return undefined;
}

async function ruleOnEvidence(
  rule: Rule,
  gates: string[],
  matches: Match[],
  acts: Act[],
  dirs: Directories,
  facts: PolicyFacts,
): Promise<Ruling | undefined> {
  // The last has the most before it that could have changed files, and the first the least that is staged.
  for (const match of new Set([matches[0], matches.at(-1)])) {
    const unmet = match && (await unmetRequirement(gates, match.act, acts, dirs, facts));
    if (match && unmet) return ruling(rule, match, "deny", unmet);
  }
  return undefined;
}

function ruling(rule: Rule, match: Match, action: Ruling["action"], detail?: string): Ruling {
  const doubt = action === "warn" ? undefined : match.doubt;
  const own = rule.reason?.trim();
  const reason = (doubt ? [DOUBTS[doubt], own && `The rule says: ${own}`] : [own, detail]).filter(Boolean).join(" ");
  return { action: doubt ? "ask" : action, rule, match, reason };
}
