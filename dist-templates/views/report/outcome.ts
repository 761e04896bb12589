/** The top of the page: how the run stands, what was checked, and what is open. */
import { worstFirst } from "#protocol/findings.ts";
import { fieldWords, formFields } from "#protocol/form-fields.ts";
import { resumeCommand } from "#runtime/runs/work-on.ts";
import { debtTitle } from "#workspace/debt.ts";
import type { Measure } from "../terminal/measures.ts";
import { choiceCommands } from "../terminal/summary.ts";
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
import { moment, type ReportFacts, summariesOf, taskOf } from "./facts.ts";
import { type Content, html, type Markup } from "./markup.ts";
import { abridged, fewFirst, findingCard, grouped, prose, quiet, type Section, sign, verbatim } from "./pieces.ts";

const LONGEST_TASK = 400;
const LONGEST_SUMMARY = 600;
const LONGEST_VALUE = 100_000;

export function banner({ run, state, measures }: ReportFacts): Markup {
  const { words, tone } = statusWording(run, state);
  const [status, caveat] = words.split(/(?<=[,:]) (.*)/s);
  const task = taskOf(run) ?? run.workflow.description;
  const began = [
    `Began ${moment(run.opened.at)} by ${run.opened.actor}`,
    !state.scripted && modeWords(run.progress.mode),
  ];
  return html`<header class="${tone}">
<p class="eyebrow">Run <code>${run.id}</code></p>
<h1>${titleOf(state)} <span>${status} <small>${caveat}</small></span></h1>
${task && html`<p class="task">${task.length > LONGEST_TASK ? `${task.slice(0, LONGEST_TASK)}…` : task}</p>`}
${state.reason && html`<p class="prose">${abridged(state.reason, LONGEST_VALUE)}</p>`}
<p class="quiet">${began.filter(Boolean).join(", ")}. ${caveatsOf(state).map((caveat) => html`<strong>${caveat}</strong> `)}</p>
<dl class="measures">${measures.map(measure)}</dl>
</header>`;
}

function measure({ title, amount, limit, share }: Measure): Markup {
  const bar =
    share !== undefined &&
    html`<span class="meter"><i style="width:${Math.min(100, 100 * share).toFixed(1)}%"></i></span>`;
  return html`<div><dt>${title}</dt><dd>${/\d/.test(amount) ? html`<b>${amount}</b>` : amount}${limit && ` of ${limit}`}${bar}</dd></div>`;
}

export function outcomeSection(facts: ReportFacts): Section {
  const { run, state, debt } = facts;
  const { findings, notices, result } = state;
  const checks = checkSummaries(run).map(
    ({ mark, words }) => html`<p class="line">${sign(mark)}<span>${words}</span></p>`,
  );
  const done = summariesOf(run).map(
    ({ address, summary }) =>
      html`<p class="said"><b>${address}</b><span class="prose">${prose(abridged(summary, LONGEST_SUMMARY))}</span></p>`,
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
  const body = html`${waits(facts)}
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

function waits({ run }: ReportFacts): Content {
  return run.waits.map((wait) => {
    const commands = [...choiceCommands(run, wait), "", `# then: ${resumeCommand(run)}`];
    const fields = formFields(wait.schema).map((field) => html`<p class="quiet">${fieldWords(field)}</p>`);
    return html`<div class="card wait"><h3>${waitTitle(wait)}</h3><p class="prose">${prose(abridged(wait.reason, LONGEST_VALUE))}</p>${fields}
<pre tabindex="0">${commands.join("\n")}</pre></div>`;
  });
}
