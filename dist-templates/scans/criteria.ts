import type { Finding } from "#protocol/findings.ts";
import { likeness, wordsOf } from "./reading/text.ts";
import { type Scan, safeQuote } from "./scan.ts";

interface Outcome {
  outcome: string;
  verification: string;
  manual: boolean;
}

interface Options {
  criteria: { outcomes: Outcome[]; constraints: string[]; out_of_scope: string[] };
  task: string;
}

const [FEWEST, MOST] = [3, 7];
const TOO_ALIKE = 0.8;

const VAGUE =
  /(?<![\w-]|\bfails? )(?:fast(?:er)?|quick(?:ly|er)?|snappy|clean(?:er)?(?! (?:up|tree|work|checkout|install|clone|build|exit))|intuitive(?:ly)?|eas(?:y|ily|ier)|user-friendly|robust|seamless(?:ly)?|efficient(?:ly)?|performant|scalable|smooth(?:ly)?|elegant|nice(?:ly)?)(?![\w-])/i;
const MEASURE = /\d|\b(?:one|two|three|four|five|ten|zero|half|twice)\b/i;
const CANNOT_FAIL =
  /\b(?:as (?:expected|intended|appropriate|needed)|(?:if|where|when) (?:possible|appropriate|needed|applicable)|may or may not|best[- ]effort)\W*$|^(?:[\w-]+ ){1,3}(?:works?|functions?|is (?:done|implemented|complete|improved|handled))(?: (?:correctly|properly|well|fine))?\W*$/i;
const BY_HAND =
  /^\W*(?:n\/a|none|tbd)?\W*$|^\W*(?:(?:check|verif|test|inspect|confirm)\w* (?:it )?)?(?:manual(?:ly)?|by (?:hand|eye)|visual(?:ly| (?:check|inspection)))\b/i;
const ALSO_AUTOMATED = /`|\b(?:and|plus)\b.*\b(?:tests?|script)\b/i;
const FAILURE =
  /\b(?:fail|error|invalid|reject|refus|den(?:y|ie)|missing|malformed|time[sd]? ?out|unauthori[sz]ed|forbidden|unknown|unavailable|unreachable|wrong|cannot|throws?|raises?|non-?zero|not (?:found|exist)|exits? (?:with )?(?:code |status )?[1-9]|[45]\d\d\b(?! ?(?:ms|px|[km]b)))/i;

const TRIGGERS = [
  {
    name: "a schedule",
    task: /\bcron(?:tab|job)?\b|\b(?:scheduled|nightly) (?:job|task|run)\b/i,
    outcome: /\bcron|\bschedul|\btimer/i,
  },
  { name: "a webhook", task: /\bweb ?hooks?\b/i, outcome: /\bweb ?hook/i },
  {
    name: "CI",
    task: /\bCI(?:\/CD)? (?:job|pipeline|workflow|step|check)s?\b|\b(?:[Aa]dd|[Ss]et up|to|in) CI\b|\bGit[Hh]ub Actions?\b|\bGit[Ll]ab CI\b/,
    outcome: /\bCI\b|\bworkflow|\bpipeline|\bactions?\b/i,
  },
];
const FIRES = /\b(?:trigger|fir(?:e|ing)|deliver|dispatch|push|sen[dt]|post|tick|real\b|actual|live\b)/i;
const STAND_IN = /(?<!\b(?:not?|without) (?:an? )?)\b(?:mock|stub|fake|simulat|directly)/i;

export const scan: Scan<Options> = async ({ criteria, task }) => {
  const { outcomes, constraints, out_of_scope: excluded } = criteria;
  const findings: Finding[] = [];
  const reject = (problem: string, fix: string): void => {
    findings.push({ severity: "critical", problem, fix });
  };
  const vague = (subject: string, text: string, measured: string): void => {
    const [word] = VAGUE.exec(text.replace(/`[^`]*`|"[^"]*"/g, "")) ?? [];
    if (word && !MEASURE.test(measured))
      reject(`${subject} says "${word}" and gives no measure.`, "Give a number, or say what can be seen.");
  };

  if (outcomes.length < FEWEST || outcomes.length > MOST) {
    const fix = outcomes.length < FEWEST ? "Add the outcomes that are missing." : "Join outcomes, or split the work.";
    reject(`There must be ${FEWEST} to ${MOST} outcomes, not ${outcomes.length}.`, fix);
  }
  const words = outcomes.map(({ outcome }) => new Set(wordsOf(outcome)));
  for (const [index, { outcome, verification, manual }] of outcomes.entries()) {
    const subject = `Outcome ${index + 1} (${safeQuote(outcome)})`;
    vague(subject, outcome, `${outcome} ${verification}`);
    if (outcome.trim() === "" || CANNOT_FAIL.test(outcome.trim())) {
      reject(`${subject} cannot fail.`, "Say what is done, and what is then seen.");
    }
    if (manual || (BY_HAND.test(verification) && !ALSO_AUTOMATED.test(verification))) {
      reject(`${subject} has no verification that runs without a person.`, "Name a test or a command that shows it.");
    }
    const twin = words
      .slice(0, Math.min(index, MOST))
      .findIndex((earlier) => overlap(earlier, words[index] ?? new Set()) > TOO_ALIKE);
    if (twin !== -1)
      reject(`${subject} is nearly the same as outcome ${twin + 1}.`, "Join them, or say what sets them apart.");
  }

  for (const constraint of constraints) vague(`The constraint ${safeQuote(constraint)}`, constraint, constraint);
  const none = (list: string[]): boolean => list.every((item) => item.trim() === "");
  if (none(constraints)) reject("No quality constraints are given.", "Name what must not get worse.");
  if (none(excluded)) reject("Nothing is said to be out of scope.", "Name what this work will not do.");

  const texts = outcomes.map(({ outcome, verification }) => `${outcome} ${verification}`);
  for (const trigger of TRIGGERS.filter((candidate) => candidate.task.test(task))) {
    if (texts.some((text) => trigger.outcome.test(text) && FIRES.test(text) && !STAND_IN.test(text))) continue;
    reject(
      `The work is started by ${trigger.name}, and no outcome fires the real trigger.`,
      `Add an outcome in which ${trigger.name} really triggers it, with no stand-in, and say so in those words.`,
    );
  }
  if (!outcomes.some(({ outcome }) => FAILURE.test(outcome))) {
    findings.push({
      severity: "warning",
      problem: "No outcome is about failure.",
      fix: "Add what happens on invalid input or an error.",
    });
  }
  return findings;
};

/** The words that both have, as a share of all the words that either has. */
function overlap(a: Set<string>, b: Set<string>): number {
  const alike = likeness(a, b);
  return alike / (2 - alike);
}
