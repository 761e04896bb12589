/** The top of the page: how the run stands, what was checked, and what is open. */
import { type RunFinding, worstFirst } from "#protocol/findings.ts";
import { fieldWords, formFields } from "#protocol/form-fields.ts";
import type { Wait } from "#runtime/runs/waits.ts";
import { excerpt } from "#system/terminal.ts";
import { debtTitle } from "#workspace/debt.ts";
import type { NextCommand } from "../terminal/choices.ts";
import type { Measure } from "../terminal/measures.ts";
import { valueText } from "../terminal/values.ts";
import {
  caveatsOf,
  checkSummaries,
  modeWords,
  noChecks,
  statusWording,
  tally,
  titleOf,
  waitTitle,
} from "../terminal/wording.ts";
import { moment, type ReportFacts, standingFindings, summariesOf, taskOf } from "./facts.ts";
import { type Content, html, type Markup } from "./markup.ts";
import { nextCommands } from "./next-commands.ts";
import {
  abridged,
  fewFirst,
  findingCard,
  grouped,
  prose,
  quiet,
  type Section,
  sign,
  UNDONE,
  verbatim,
} from "./pieces.ts";
import { shareable } from "./shareable.ts";

const LONGEST_TASK = 400;
const LONGEST_SUMMARY = 600;
const LONGEST_VALUE = 100_000;
const FIRST_CAUSES = 3;
const CAUSE_LINES = 6;

/** What the board puts in the banner. */
interface BannerParts {
  standing?: ReturnType<typeof statusWording>;
  waits?: Content;
  controls?: Content;
}

/** Why a run waits or has failed comes first. */
export function banner({ run, state, measures }: ReportFacts, parts: BannerParts = {}): Markup {
  const { words, tone } = parts.standing ?? statusWording(run, state);
  const waits =
    parts.waits ??
    fewFirst(
      run.waits.map((wait) => waitCard(wait)),
      "Waits",
    );
  const [status, caveat] = words.split(/(?<=[,:]) (.*)/s);
  const task = taskOf(run) ?? run.workflow.description;
  const began = [
    `Began ${moment(run.opened.at)} by ${run.opened.actor}`,
    !state.scripted && modeWords(run.progress.mode),
  ];
  return html`<header class="${tone}">
<p class="eyebrow">Run <code>${run.id}</code></p>
<h1>${titleOf(state)} <span>${status} <small>${caveat}</small></span></h1>
${state.reason && html`<p class="prose why">${abridged(state.reason, LONGEST_VALUE)}</p>`}${state.status === "failed" && causes(state.findings)}${waits}
${task && html`<p class="task">${task.length > LONGEST_TASK ? `${task.slice(0, LONGEST_TASK)}…` : task}</p>`}
<p class="quiet">${began.filter(Boolean).join(", ")}. ${caveatsOf(state).map((caveat) => html`<strong>${caveat}</strong> `)}</p>
<dl class="measures">${measures.map(measure)}</dl>${parts.controls}
</header>`;
}

/** The first line of each of the worst findings, and of the very worst also the end of its output. */
function causes(findings: readonly RunFinding[], { reason = "", address: here = "" } = {}): Content {
  const serious = worstFirst(findings).filter(
    ({ severity, deferred, problem }) => severity !== "suggestion" && !deferred && !reason.includes(problem),
  );
  return serious.slice(0, FIRST_CAUSES).map(({ severity, role, address, problem }, index) => {
    const [first = "", ...output] = excerpt(shareable(problem), CAUSE_LINES);
    const source = role ?? (address !== here && address);
    return html`<p class="line why"><span class="tag ${severity}">${severity}</span><span>${prose(first)} <span class="quiet">${source}</span></span></p>${index === 0 && output.length > 0 && html`<pre class="why" tabindex="0">${output.join("\n")}</pre>`}`;
  });
}

export function waitCard(
  wait: Wait,
  form: Content = formFields(wait.schema).map((field) => quiet(fieldWords(field))),
): Markup {
  const isRepeated = worstFirst(wait.findings)[0]?.problem.startsWith(`${wait.reason}\n`);
  return html`<div class="card wait"><h2>${waitTitle(wait)}</h2>${!isRepeated && html`<p class="prose">${prose(abridged(wait.reason, LONGEST_VALUE))}</p>`}${causes(wait.findings, wait)}${form}</div>`;
}

function measure({ title, amount, limit, share }: Measure): Markup {
  const bar =
    share !== undefined &&
    html`<span class="meter"><i style="width:${Math.min(100, 100 * share).toFixed(1)}%"></i></span>`;
  return html`<div><dt>${title}</dt><dd>${/\d/.test(amount) ? html`<b>${amount}</b>` : amount}${limit && ` of ${limit}`}${bar}</dd></div>`;
}

export function outcomeSection(facts: ReportFacts, commands = nextCommands(facts.run)): Section {
  const { run, state, debt } = facts;
  const { notices, result } = state;
  const findings = standingFindings(facts);
  const checks = checkSummaries(run).map(
    ({ mark, words }) => html`<p class="line">${sign(mark)}<span>${words}</span></p>`,
  );
  const done = summariesOf(facts).map(
    ({ address, summary, isUndone }) =>
      html`<p class="said"><b>${address} ${isUndone && UNDONE}</b><span class="prose">${prose(abridged(summary, LONGEST_SUMMARY))}</span></p>`,
  );
  const owed = debt
    .filter(({ closed }) => !closed)
    .map(
      (entry) =>
        html`<p class="line">${sign("skipped")}<span><a href="#decisions">Debt</a>: ${debtTitle(entry)}. <span class="quiet">${entry.accepted.reason}</span></span></p>`,
    );
  const open = worstFirst(findings).map((finding) => findingCard(finding));
  const inputs = Object.entries(run.opened.inputs).map(([name, value]) =>
    verbatim(name, valueText(value), LONGEST_VALUE),
  );
  const body = html`${nextCard(commands)}
<div class="glance">
${done.length > 0 && html`<div class="card"><h3>What was done <small>in the agents' words</small></h3>${fewFirst(done, "Steps")}</div>`}
<div class="card"><h3>What was checked</h3>${checks.length > 0 ? fewFirst(checks, "Checks") : quiet(noChecks(state.status))}</div>
</div>
<h3>What is open${open.length > 0 && html` <small>${tally(findings)}</small>`}</h3>${owed}${open.length > 0 ? fewFirst(open, "Findings") : quiet("No findings.")}
${result !== undefined && html`<h3>Result</h3><pre class="result" tabindex="0">${abridged(valueText(result), LONGEST_VALUE)}</pre>`}
${
  notices.length > 0 &&
  html`<h3>Notices</h3>${grouped(
    notices.map((notice) => html`<p class="prose">${notice}</p>`),
    "Notices",
  )}`
}
${inputs.length > 0 && html`<details class="more"><summary>Inputs</summary>${inputs}</details>`}`;
  return { id: "outcome", title: "Outcome", body };
}

function nextCard(commands: readonly NextCommand[]): Content {
  const rows = commands.map(
    ({ does, command }) => html`<p>${does}</p><pre class="command" tabindex="0">${command}</pre>`,
  );
  return (
    rows.length > 0 &&
    html`<div class="card wait"><h3>What you can do <small>in the project's folder</small></h3>${rows}</div>`
  );
}
