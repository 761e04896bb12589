import type { Finding } from "#protocol/findings.ts";
import { OpcError } from "#system/errors.ts";
import { type Criteria, REJECTED_BY_OPC, readCriteria } from "./criteria/markdown.ts";
import { cannotFail, isAboutFailure, isEnglish, needsAPerson, unfiredTriggers, vagueWord } from "./criteria/wording.ts";
import { likeness } from "./reading/text.ts";
import { type Scan, safeQuote } from "./scan.ts";

interface Options {
  criteria?: Criteria;
  markdown?: string;
  task: string;
}

const FEWEST = 3;
const ADVISED = 5;
const MOST = 7;
const TOO_ALIKE = 0.8;

export const scan: Scan<Options> = async ({ criteria, markdown, task }) => {
  if (criteria && markdown === undefined) return judge(criteria, task, false);
  if (criteria || markdown === undefined) {
    throw new OpcError("scan", 'The scan "criteria" needs either `criteria` or `markdown` under `with`.');
  }
  const read = readCriteria(markdown);
  return read.criteria ? judge(read.criteria, task, true) : read.missing;
};

function judge(criteria: Criteria, task: string, inMarkdown: boolean): Finding[] {
  const { outcomes, constraints, out_of_scope: excluded } = criteria;
  const findings: Finding[] = [];
  const reject = (problem: string, fix: string, evenInMarkdown = true): void => {
    findings.push({ severity: inMarkdown && !evenInMarkdown ? "warning" : "critical", problem, fix });
  };
  // The rules about words know English, and a word of another language may only look like one of theirs.
  const english = isEnglish(outcomes.map(({ outcome }) => outcome).join(" "));
  const vague = (subject: string, text: string, measured: string, isOutcome: boolean): void => {
    const word = english ? vagueWord(text, measured) : undefined;
    if (!word) return;
    const fix = "Give a number, or say what can be seen.";
    reject(`${subject} says "${word}" and gives no measure.`, fix, isOutcome && REJECTED_BY_OPC.vague.test(text));
  };

  if (outcomes.length < FEWEST || outcomes.length > MOST) {
    const fix = outcomes.length < FEWEST ? "Add the outcomes that are missing." : "Join outcomes, or split the work.";
    reject(`There must be ${FEWEST} to ${MOST} outcomes, not ${outcomes.length}.`, fix);
  }
  const words = outcomes.map(({ outcome }) => wordsOf(outcome));
  for (const [index, { id, outcome, verification, manual }] of outcomes.entries()) {
    const subject = `${id ?? `Outcome ${index + 1}`} (${safeQuote(outcome)})`;
    vague(subject, outcome, `${outcome} ${verification}`, true);
    if (outcome.trim() === "" || cannotFail(outcome.trim())) {
      reject(
        `${subject} cannot fail.`,
        "Say what is done, and what is then seen.",
        REJECTED_BY_OPC.cannotFail.test(outcome),
      );
    }
    if (manual || needsAPerson(verification)) {
      reject(
        `${subject} has no verification that runs without a person.`,
        "Name a test or a command that shows it.",
        REJECTED_BY_OPC.byHand.test(verification),
      );
    }
    const twin = words
      .slice(0, Math.min(index, MOST))
      .findIndex((earlier) => overlap(earlier, words[index] ?? new Set()) > TOO_ALIKE);
    if (twin !== -1)
      reject(`${subject} is nearly the same as outcome ${twin + 1}.`, "Join them, or say what sets them apart.");
  }

  for (const constraint of constraints) vague(`The constraint ${safeQuote(constraint)}`, constraint, constraint, false);
  const none = (list: string[]): boolean => list.every((item) => item.trim() === "");
  if (none(constraints)) reject("No quality constraints are given.", "Name what must not get worse.", false);
  if (none(excluded)) reject("Nothing is said to be out of scope.", "Name what this work will not do.", false);

  const unfired = english ? unfiredTriggers(task, outcomes) : [];
  const namesPipeline = inMarkdown && REJECTED_BY_OPC.trigger.test(outcomes.map(({ outcome }) => outcome).join(" "));
  for (const trigger of namesPipeline && unfired.length === 0 ? ["another system"] : unfired) {
    reject(
      `The work is started by ${trigger}, and no outcome fires the real trigger.`,
      `Add an outcome in which ${trigger} really triggers it, with no stand-in, and say so in those words.`,
      namesPipeline,
    );
  }
  if (english && !outcomes.some(({ outcome }) => isAboutFailure(outcome))) {
    findings.push({
      severity: "warning",
      problem: "No outcome is about failure.",
      fix: "Add what happens on invalid input or an error.",
    });
  }
  if (inMarkdown && outcomes.length > ADVISED && outcomes.length <= MOST) {
    findings.push({
      severity: "suggestion",
      problem: `More than ${ADVISED} outcomes make it likely that the work grows.`,
    });
  }
  return findings;
}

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
