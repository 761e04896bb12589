import type { Finding } from "#protocol/findings.ts";
import { cannotFail, isAboutFailure, isEnglish, needsAPerson, unfiredTriggers, vagueWord } from "./criteria/wording.ts";
import { likeness } from "./reading/text.ts";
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

const FEWEST = 3;
const MOST = 7;
const TOO_ALIKE = 0.8;

export const scan: Scan<Options> = async ({ criteria, task }) => {
  const { outcomes, constraints, out_of_scope: excluded } = criteria;
  const findings: Finding[] = [];
  const reject = (problem: string, fix: string): void => {
    findings.push({ severity: "critical", problem, fix });
  };
  // The rules about words know English, and a word of another language may only look like one of theirs.
  const english = isEnglish(outcomes.map(({ outcome }) => outcome).join(" "));
  const vague = (subject: string, text: string, measured: string): void => {
    const word = english ? vagueWord(text, measured) : undefined;
    if (word) reject(`${subject} says "${word}" and gives no measure.`, "Give a number, or say what can be seen.");
  };

  if (outcomes.length < FEWEST || outcomes.length > MOST) {
    const fix = outcomes.length < FEWEST ? "Add the outcomes that are missing." : "Join outcomes, or split the work.";
    reject(`There must be ${FEWEST} to ${MOST} outcomes, not ${outcomes.length}.`, fix);
  }
  const words = outcomes.map(({ outcome }) => wordsOf(outcome));
  for (const [index, { outcome, verification, manual }] of outcomes.entries()) {
    const subject = `Outcome ${index + 1} (${safeQuote(outcome)})`;
    vague(subject, outcome, `${outcome} ${verification}`);
    if (outcome.trim() === "" || cannotFail(outcome.trim())) {
      reject(`${subject} cannot fail.`, "Say what is done, and what is then seen.");
    }
    if (manual || needsAPerson(verification)) {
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

  for (const trigger of english ? unfiredTriggers(task, outcomes) : []) {
    reject(
      `The work is started by ${trigger}, and no outcome fires the real trigger.`,
      `Add an outcome in which ${trigger} really triggers it, with no stand-in, and say so in those words.`,
    );
  }
  if (english && !outcomes.some(({ outcome }) => isAboutFailure(outcome))) {
    findings.push({
      severity: "warning",
      problem: "No outcome is about failure.",
      fix: "Add what happens on invalid input or an error.",
    });
  }
  return findings;
};

/** Also in scripts that put no spaces between words. */
function wordsOf(text: string): Set<string> {
  const segments = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text.toLowerCase())];
  return new Set(segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment));
}

/** The words that both have, as a share of all the words that either has. */
function overlap(a: Set<string>, b: Set<string>): number {
  const alike = likeness(a, b);
  return alike / (2 - alike);
}
