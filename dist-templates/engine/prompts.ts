/** The words that agents read. Every agent is fresh, so each prompt has to stand alone. */
import type { ChangeResult } from "#protocol/effects.ts";
import type { RunFinding } from "#protocol/findings.ts";
import type { Round } from "#protocol/trace.ts";
import type { Context, Ending, Role } from "./types.ts";

/** The part of a prompt that depends on what the agent is called for. */
export interface Brief {
  task: string;
  /** Sections to show after the task. */
  material: string[];
  /** The fields of the answer, one line each. */
  answer: string[];
}

export function section(title: string, body: string | undefined): string[] {
  return body ? [`# ${title}\n\n${body}`] : [];
}

function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join("\n");
}

export function composePrompt(at: Context, name: string, role: Role, { task, material, answer }: Brief): string {
  const avoid = role.avoid ? `\n\nAvoid:\n${bullets(role.avoid)}` : "";
  const given = at.program.request === undefined ? undefined : at.port.inputs[at.program.request];
  const request = typeof given === "string" && !task.includes(given) ? given : undefined;
  const notes = at.branch.notes.filter((note) => !task.includes(note));
  const judges = role.access === "write" ? (at.judgedBy?.() ?? []) : [];
  const rules = [
    at.tree && `Work in ${at.tree}, a separate copy of the project. Do not touch the main checkout.`,
    role.access === "read" && "Change none of the project's files: an edit halts the run.",
    `Any logs, screenshots and notes go in ${at.port.run.dir}`,
  ];
  const form = `No one can reply to you. Give one JSON object, with:\n${bullets(answer)}`;
  return [
    ...section(`Your role: ${name}`, role.instructions.trim() + avoid),
    ...section("The request, in the user's own words", request),
    ...section("Your task", task.trim()),
    ...material,
    ...section("The commands that will judge the work", bullets(judges)),
    ...section("Notes that came with a person's earlier answers. Follow them", bullets(notes)),
    ...at.briefing,
    ...section("Earlier attempts were stuck. Take this approach", at.approaches.at(-1)),
    ...section("Ground rules", bullets(rules.filter((rule) => typeof rule === "string"))),
    ...section("Your answer", `${form}\n\nIf you cannot do the task, answer {"blocked": "what stops you"} instead.`),
  ].join("\n\n");
}

export function resendSection(previous: string | undefined, problems: string[]): string {
  const opening = "An agent has already done this task, and any changes it made are in place. Its answer was refused:";
  const shown = previous ? `\n\nThat answer was:\n${clip(previous, 20_000)}` : "";
  const closing = "Put this right, and send the whole answer again.";
  return `\n\n# Sent back\n\n${opening}\n${bullets(problems.slice(0, 50))}${shown}\n\n${closing}`;
}

function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  // Not in the middle of a word: the start of a credential would not be known for one.
  const space = text.lastIndexOf(" ", length);
  return `${text.slice(0, space > length - 200 && space > 0 ? space : length)} [...]`;
}

function describeFinding({ severity, problem, location, why, fix, role }: RunFinding): string {
  const tags = [severity, location, role && `from ${role}`].filter(Boolean).join(", ");
  const lines = [`(${tags}) ${problem}`, why && `Why: ${why}`, fix && `Fix: ${fix}`];
  return lines.filter(Boolean).join("\n");
}

function numbered(findings: readonly RunFinding[]): string {
  return findings.map((finding, index) => `${index + 1}. ${describeFinding(finding)}`).join("\n\n");
}

export function sentBackSection(sender: string, findings: RunFinding[]): string[] {
  const causes = findings.filter(({ severity, deferred }) => severity !== "suggestion" && !deferred);
  return section(`The work was sent back from "${sender}" for these reasons`, numbered(causes));
}

export function earlierAnswerSection(answer: string | undefined): string[] {
  const advice = "The run has come back to this step. Keep what was right, and give a whole new answer. It was:";
  return section("Your earlier answer", answer && `${advice}\n${clip(answer, 20_000)}`);
}

export function noteSection(note: string | undefined): string[] {
  return section("A note from whoever supervises this run", note);
}

/** The last few fixes of this visit: each finding, and what the fixer said of it. */
function fixHistory(rounds: readonly Round[]): string {
  const fixes = rounds.flatMap(({ fix }) => fix ?? []).slice(-3);
  const entries = fixes.flatMap(({ findings, resolutions }) =>
    resolutions.map(({ finding, status, note }) => {
      const described = clip(describeFinding(findings[finding - 1] as RunFinding), 1500);
      return `${described}\nThe fixer says ${status}: ${note}`;
    }),
  );
  return entries.map((entry) => `- ${entry}`).join("\n\n");
}

export const OUTPUT_LINE = '"output": the result, in the shape that the answer\'s schema gives.';

export function stepBrief(prompt: string | undefined, hasOutput: boolean): Brief {
  const output = hasOutput ? [OUTPUT_LINE] : [];
  return {
    task: prompt || "Do what your role calls for.",
    material: [],
    answer: ['"summary": what you did, and anything you left undone, in a few sentences.', ...output],
  };
}

export function reviewBrief(at: Context, prompt: string | undefined, change: ChangeResult): Brief {
  const history = fixHistory(at.visit.rounds);
  const { passed } = at.branch;
  const passes = passed?.snapshot === change.snapshot ? passed.labels.join(", ") : "";
  const recheck = "The fixer's word is not proof. Check each one, and report again any that still holds.";
  return {
    task: prompt || "Review the change from your role's angle.",
    material: [
      ...section("The change", describeChange(change)),
      ...section("What has already passed", passes && `opc ran these on the files as they are now: ${passes}.`),
      ...section("Earlier findings, and the fixer's account", history && `${recheck}\n\n${history}`),
    ],
    answer: [
      '"summary": the files that you looked at and what you tried, briefly.',
      '"findings": a list, empty if you found nothing. Only findings count: approval or worry in the summary does not.',
      'In each finding, "severity": "critical" if the work is wrong or unsafe and must not ship, "warning" for a real ' +
        'fault that should be fixed first, "suggestion" for the rest; and "problem": what is wrong.',
      'In a critical finding or a warning, also "why" it matters, a concrete "fix", and, unless it concerns no file, ' +
        'a "location" that exists, as path or path:line.',
    ],
  };
}

export function describeChange({ files, total, patch }: ChangeResult): string {
  if (total === 0)
    return "The change is empty: no file differs. If the work under review had to change one, that is a finding.";
  const more = total > files.length ? [`and ${total - files.length} more`] : [];
  const list = bullets([...files.map(({ path, status }) => `${path} (${status})`), ...more]);
  const diff = patch
    ? `\n\nThe diff is in ${patch}\nIt holds just this change, where \`git diff\` may show more or less.`
    : "";
  return list + diff;
}

export function fixBrief(at: Context, prompt: string | undefined, findings: RunFinding[]): Brief {
  const work = at.branch.work.slice(-5).map(({ address, summary }) => `${address}: ${clip(summary, 2000)}`);
  const rule = "Fix the cause of each finding below. Do not weaken a test or a check to get past it: they run again.";
  return {
    task: prompt ? `${prompt}\n\n${rule}` : rule,
    material: [
      ...section("The work so far, as its authors summed it up", bullets(work)),
      ...section("Findings to fix", numbered(findings)),
      ...section("What earlier fixes tried", fixHistory(at.visit.rounds)),
    ],
    answer: [
      '"summary": what you changed, in a few sentences.',
      `"resolutions": exactly one for each finding, 1 to ${findings.length}, with its number as "finding", a "note", ` +
        'and "status": "fixed", "already-clean" if you checked and it does not hold, or "blocked" if you cannot fix it.',
    ],
  };
}

export function strategistBrief(at: Context, { reason, findings }: Ending): Brief {
  return {
    task: `The step "${at.address}" is stuck. ${reason}\n\nFind a different way forward, or confirm that there is none.`,
    material: [
      ...section("What the step was asked to do", at.assignment),
      ...section("Open findings", numbered(findings)),
      ...section("What the fixes tried", fixHistory(at.visit.rounds)),
      ...section("Approaches that did not work", bullets(at.approaches)),
    ],
    answer: [
      '"summary": why it is stuck.',
      'Either "approach": instructions for the next attempt that differ from what was tried;',
      'or "wall", to hand it to a person: "blocked" if something outside the code is missing, "invalid-plan" if the ' +
        'task cannot be done as written, "architectural-call" if it needs a choice that is not an agent\'s to make.',
    ],
  };
}
