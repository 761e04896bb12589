/** What the run changed: its files, each of which unfolds to its diff. */
import { existsSync } from "node:fs";
import type { Effect } from "#protocol/effects.ts";
import { mayEditFiles } from "#protocol/redo.ts";
import { changeNow } from "#runtime/runs/change-now.ts";
import { mayHaveEdited } from "#runtime/runs/files-before.ts";
import type { Run } from "#runtime/runs/run.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { count, sum, withCommas } from "#system/amounts.ts";
import { explainError } from "#system/errors.ts";
import { type FileDiff, type RunDiff, runDiff, type Snapshots } from "#workspace/change/run-diff.ts";
import type { ReportFacts } from "./facts.ts";
import { html, type Markup } from "./markup.ts";
import { grouped, quiet, type Section } from "./pieces.ts";

/** `about` says which two states of the files are compared, or why there is no diff. */
export interface RunChange extends Partial<RunDiff> {
  about: string;
}

/** Up to this many changed lines, the files begin unfolded. */
const UNFOLDED_LINES = 120;
const GONE = "opc has no snapshots that this run's change could be read from.";

export async function changeOf(run: Run, effects: ReadonlyMap<string, Effect>): Promise<RunChange> {
  const from = (run.opened.start?.from ?? "files") === "files" ? "the run's start" : "where the branch left its base";
  try {
    const { snapshots, to } =
      isOver(run.status) || !mayHaveEdited(run)
        ? lastSeen(run, effects)
        : { snapshots: await changeNow(run), to: "now, whoever edited the files" };
    if (!snapshots) {
      const hasWriter = [...effects.values()].some((one) => mayEditFiles(one) && run.progress.begun.has(one.ticket));
      return { about: hasWriter ? GONE : "No step that changes the project's files has run." };
    }
    return { about: `From ${from} to ${to}.`, ...(await runDiff(run, snapshots)) };
  } catch (error) {
    const { code, message } = explainError(error);
    return { about: code === "lost-snapshot" || !existsSync(run.tree) ? GONE : `It cannot be shown: ${message}` };
  }
}

function lastSeen(run: Run, effects: ReadonlyMap<string, Effect>): { snapshots?: Snapshots; to: string } {
  const { opened, progress } = run;
  if (progress.ended?.change) return { snapshots: progress.ended.change, to: "the run's end" };
  let isStale = false;
  for (const [ticket, answer] of [...progress.answers].reverse()) {
    const effect = effects.get(ticket);
    if (!effect || effect.tree) continue;
    isStale ||= mayEditFiles(effect);
    if (!("snapshot" in answer)) continue;
    const to = `the last snapshot, at ${effect.address}${isStale ? ". Later steps may have changed more" : ""}`;
    return { snapshots: { from: opened.base, to: answer.snapshot }, to };
  }
  return { to: "" };
}

export function lineCounts({ added = 0, removed = 0 }: Pick<FileDiff, "added" | "removed">): string {
  return added + removed > 0 ? `+${withCommas(added)} −${withCommas(removed)}` : "";
}

export function changesSection({ change: { about, files, total = 0 } }: ReportFacts): Section {
  const section = { id: "changes", title: "Changes" };
  if (!files?.length) return { ...section, body: quiet(files ? `No file changed. ${about}` : about) };
  const [added, removed] = [sum(files.map((file) => file.added)), sum(files.map((file) => file.removed))];
  const size = total > files.length ? `of which ${files.length} are listed` : lineCounts({ added, removed });
  const rows = files.map((file) => fileRow(file, added + removed <= UNFOLDED_LINES));
  const body = html`${quiet(`${[count(total, "file"), size].filter(Boolean).join(", ")}. ${about}`)}<div class="card">${grouped(rows, "Files")}</div>`;
  return { ...section, body };
}

function fileRow(file: FileDiff, open: boolean): Markup {
  const { path, status, text, added } = file;
  const title = html`<span><b>${path}</b> <span class="tag ${status}">${status}</span></span><span class="time">${lineCounts(file)}</span>`;
  if (text === undefined) {
    return html`<p class="line file">${title}<span class="quiet">${added === undefined ? "opc holds no copy" : "too long to show"}</span></p>`;
  }
  // One element for each stretch of lines with the same sign.
  const stretches = (text.replaceAll("\r\n", "\n").match(/([^\n])[^\n]*\n?(?:\1[^\n]*\n?)*/g) ?? []).map((lines) => {
    if (lines[0] === "+") return html`<ins>${lines}</ins>`;
    return lines[0] === "-"
      ? html`<del>${lines}</del>`
      : html`<span${lines[0] === "@" && html` class="quiet"`}>${lines}</span>`;
  });
  return html`<details class="file" id="file-${encodeURIComponent(path)}"${open && html` open`}><summary>${title}</summary><div><pre class="diff" tabindex="0">${stretches}</pre></div></details>`;
}
