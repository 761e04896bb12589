import { roughly } from "#system/amounts.ts";
import { drawingOf } from "../drawing/drawing.ts";
import { toSvg } from "../drawing/svg.ts";
import { type Row, stepRows } from "../terminal/rows.ts";
import type { ReportFacts } from "./facts.ts";
import { html, Markup } from "./markup.ts";
import { abridged, grouped, prose, type Section, sign } from "./pieces.ts";

const LONGEST_DETAIL = 600;

/** The graph with the path taken, and the same in words, for those who cannot see it. */
export function pathSection({ run, spans }: ReportFacts): Section {
  const graph = new Markup(toSvg(drawingOf(run.workflow, { expand: true, visits: run.trace.visits })));
  const body = html`<div class="path">
<figure class="card" tabindex="0" aria-label="The flow, with the path taken">${graph}<figcaption class="quiet">The run took the thick arrows.</figcaption></figure>
<div class="steps">${grouped(stepRows(run, spans).map(step), "Lines")}</div>
</div>`;
  return { id: "path", title: "Path", body };
}

function step({ depth, mark, name, ms, detail }: Row): Markup {
  if (!mark) return html`<h3 class="phase" style="--depth:${depth}">${name}</h3>`;
  return html`<p class="line step ${mark}" style="--depth:${depth}">${sign(mark)}<span><b>${name}</b> <span class="quiet">${detail && "· "}${prose(abridged(detail, LONGEST_DETAIL))}</span></span>${ms !== undefined && html`<span class="time">${roughly(ms)}</span>`}</p>`;
}
