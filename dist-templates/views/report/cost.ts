import { AMOUNTS } from "#runtime/runs/limits.ts";
import { duration, sum, withCommas } from "#system/amounts.ts";
import type { TimeSpan } from "../terminal/spans.ts";
import type { ReportFacts } from "./facts.ts";
import { html, type Markup } from "./markup.ts";
import { quiet, type Section } from "./pieces.ts";

const COLUMNS = ["Role", "Calls", "Time", "Tokens", "Cost"];

export function costSection({ spans }: ReportFacts): Section {
  const calls = spans.filter(({ began }) => began.kind === "agent");
  const roles = [...new Set(calls.map(({ began }) => began.role))];
  const rows = roles.map((role = "") =>
    row(
      role,
      calls.filter(({ began }) => began.role === role),
    ),
  );
  const table = html`<div class="card table" tabindex="0"><table><thead><tr>${COLUMNS.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows}</tbody><tfoot>${row("All", calls, false)}</tfoot></table></div>
${quiet("Times are added up, even where calls overlapped. Tokens and cost come from the host: – means that it reported none, and ≥ that it left out some calls.")}`;
  return { id: "cost", title: "Cost", body: calls.length > 0 ? table : quiet("No agent was called.") };
}

function row(title: string, calls: readonly TimeSpan[], withModels = true): Markup {
  const reported = (measure: "tokens" | "cost", show: (amount: number) => string): string => {
    const amounts = calls.flatMap(({ answered }) => answered?.call?.[measure] ?? []);
    return amounts.length === 0 ? "–" : `${amounts.length < calls.length ? "≥ " : ""}${show(sum(amounts))}`;
  };
  const models = new Set(withModels ? calls.flatMap(({ answered }) => answered?.call?.model ?? []) : []);
  const cells = [
    new Set(calls.map(({ began }) => began.ticket)).size,
    duration(sum(calls.map(({ from, to }) => to - from))),
    reported("tokens", withCommas),
    reported("cost", AMOUNTS.cost),
  ];
  return html`<tr><th scope="row">${title} <small>${[...models].join(", ")}</small></th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
}
