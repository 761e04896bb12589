/** A whole page of the board. */
import { basename } from "node:path";
import { explainError } from "#system/errors.ts";
import { type Content, html, Markup } from "#views/report/markup.ts";
import { prose } from "#views/report/pieces.ts";
import { STYLE } from "#views/report/style.ts";
import { type RunSource, type ShownRun, unreadableCard } from "../source.ts";
import { Links, type Place } from "./links.ts";
import { type Entry, needed, overview, sideList } from "./lists.ts";
import { runView } from "./run.ts";
import { BOARD_STYLE } from "./style.ts";

export type Sources = Record<Place, RunSource>;

/** `query` must hold the token. `found` is false if it names a run that cannot be shown. */
export async function boardPage(
  root: string,
  sources: Sources,
  query: URLSearchParams,
): Promise<{ body: string; found: boolean }> {
  const links = new Links(query.get("token") ?? "");
  const { entries, problems } = await listAll(sources);
  const frame = { links, project: basename(root), waiting: needed(entries), problems };
  const id = query.get("run");
  if (id === null) {
    const content = html`<main id="overview" tabindex="-1">${await overview(links, entries, query)}</main>`;
    return { body: framed(frame, "Runs", content), found: true };
  }
  const place = query.has("fleet") ? "fleet" : "project";
  let found = true;
  const shown = await sources[place].show(id).catch((error): ShownRun => {
    found = false;
    return { card: unreadableCard(id, explainError(error).message) };
  });
  const main = html`<main id="run" tabindex="-1">${runView(links, place, shown)}</main>`;
  const content = html`<div class="split">${main}${await sideList(links, entries, id)}</div>`;
  return { body: framed(frame, `${shown.card.title} ${shown.card.words}`, content), found };
}

/** A fleet that is out of reach does not hide the project's own runs. */
async function listAll(sources: Sources): Promise<{ entries: Entry[]; problems: string[] }> {
  const problems: string[] = [];
  const lists = (Object.entries(sources) as [Place, RunSource][]).map(async ([place, source]) => {
    try {
      return (await source.list()).map((listed) => ({ ...listed, place, source }));
    } catch (error) {
      problems.push(`The ${place}'s runs are not shown. ${explainError(error).message}`);
      return [];
    }
  });
  return { entries: (await Promise.all(lists)).flat(), problems };
}

interface Frame {
  links: Links;
  project: string;
  waiting: number;
  problems: string[];
}

function framed({ links, project, waiting, problems }: Frame, title: string, content: Content): string {
  const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="5.5" fill="none" stroke-width="4" stroke="${waiting > 0 ? "#d99a00" : "#2f81f7"}"/></svg>`;
  const home = links.to("/");
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${waiting > 0 && `(${waiting}) `}${title} · ${project} · opc</title>
<link rel="icon" href="data:image/svg+xml,${new Markup(encodeURIComponent(icon))}">
<style>${new Markup(STYLE + BOARD_STYLE)}</style>
<script defer src="${links.to("/board.js")}"></script>
</head>
<body>
<div id="offline" role="alert"></div>
<div id="board">
<header class="bar" id="bar"><p><a class="brand" href="${home}"><b>opc</b> ${project}</a>${waiting > 0 && html`<a class="tag mixed" href="${home}">${waiting} ${waiting === 1 ? "needs" : "need"} you</a>`}</p>
${problems.map((problem) => html`<p class="prose problem">${prose(problem)}</p>`)}</header>
${content}
</div>
<div id="told" role="status"></div>
</body>
</html>
`.source;
}
