/** The pieces that the sections of the page share. */
import type { RunFinding } from "#protocol/findings.ts";
import { withCommas } from "#system/amounts.ts";
import { MARKS } from "../terminal/tree.ts";
import type { Mark } from "../terminal/wording.ts";
import { splitAtCode } from "./facts.ts";
import type { FindingStatus } from "./finding-status.ts";
import { type Content, html, type Markup } from "./markup.ts";

export interface Section {
  id: string;
  title: string;
  body: Content;
}

export const UNDONE = html`<span class="tag undone">undone</span>`;

const GROUP = 100;
const FEW = 8;
const LONGEST_FINDING = 8000;

/** A sign that does not rest on colour alone, with its name for screen readers. */
export function sign(mark: Mark): Markup {
  return html`<span class="sign ${mark}" role="img" aria-label="${mark}" title="${mark}">${MARKS[mark][0]}</span>`;
}

export function quiet(words: string): Markup {
  return html`<p class="quiet">${words}</p>`;
}

/** Sentences, with what they have in backticks set as code. */
export function prose(words: string): Content {
  return splitAtCode(words).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
}

/** Keeps the beginning and the end, where a prompt has its task and a log has its news. */
export function abridged(text: string, most: number): string {
  if (text.length <= most) return text;
  const head = Math.floor(most / 3);
  const tail = Math.floor((2 * most) / 3);
  const gap = `[${withCommas(text.length - head - tail)} characters left out]`;
  return `${text.slice(0, head)}\n\n${gap}\n\n${text.slice(-tail)}`;
}

/** Text as it was written. It can be scrolled by keyboard. */
export function verbatim(title: string, text: string, most: number): Markup {
  return html`<h3 class="label">${title}</h3><pre tabindex="0">${abridged(text.trimEnd(), most)}</pre>`;
}

/** A long list in folded groups, which a browser need not lay out and a keyboard need not walk through. */
export function grouped(items: readonly Content[], noun: string): Content {
  if (items.length <= 1.5 * GROUP) return items;
  return Array.from({ length: Math.ceil(items.length / GROUP) }, (_, index) => {
    const from = index * GROUP;
    const to = Math.min(items.length, (index + 1) * GROUP);
    const title = `${noun} ${withCommas(from + 1)} to ${withCommas(to)} of ${withCommas(items.length)}`;
    return html`<details class="group"${index === 0 && html` open`}><summary>${title}</summary>${items.slice(from, to)}</details>`;
  });
}

/** The first few of a list, and the rest on demand. */
export function fewFirst(items: readonly Content[], noun: string): Content {
  if (items.length <= FEW + 1) return items;
  const rest = items.slice(FEW);
  return html`${items.slice(0, FEW)}<details class="more"><summary>${withCommas(rest.length)} more</summary>${grouped(rest, noun)}</details>`;
}

export function findingCard(finding: RunFinding, findingStatus?: FindingStatus): Markup {
  const { severity, role, address, location, problem, why, fix, deferred, ungrounded } = finding;
  const [first = "", ...output] = abridged(problem.trim(), LONGEST_FINDING).split("\n");
  const notes = Object.entries({ Why: why, Fix: fix, Fixer: findingStatus?.fixerNote }).flatMap(([term, words]) =>
    words ? html`<dt>${term}</dt><dd>${prose(abridged(words, LONGEST_FINDING))}</dd>` : [],
  );
  return html`<article class="finding ${severity}">
<p class="tags"><span class="tag ${severity}">${severity}</span> <b>${role ?? address}</b>
${location && html`<code>${location}</code>`}
${role && !findingStatus && html`<span class="quiet">at ${address}</span>`}
${ungrounded && html`<span class="tag" title="Its reason, its fix or its location is missing">ungrounded</span>`}
${findingStatus ? html`<span class="findingStatus ${findingStatus.tone}">${findingStatus.label}</span>` : deferred && html`<span class="findingStatus mixed">deferred</span>`}</p>
<p>${prose(first)}</p>${output.length > 0 && html`<pre tabindex="0">${output.join("\n")}</pre>`}${notes.length > 0 && html`<dl>${notes}</dl>`}
</article>`;
}
