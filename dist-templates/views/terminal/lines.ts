import type { Visit } from "#protocol/trace.ts";
import type { Began } from "#runtime/journal/entries.ts";
import type { Run } from "#runtime/runs/run.ts";
import { oneLine } from "#system/terminal.ts";
import { label, verdictLabel } from "./parts.ts";
import { sleepLines } from "./sleeps.ts";
import { isUnattended } from "./spans.ts";
import { undoneIn } from "./undone.ts";
import { checkSummary, judgesOf, tally, waitTitle } from "./wording.ts";

/** Those that can take a while. */
const SHOWN_EFFECTS = ["agent", "command"];

/** One plain line on stderr for each thing that happens from now on. Call the result whenever the run has moved. */
export function progressLines(run: Run): () => void {
  const stream = process.stderr;
  /** How many visits of each list, and how many rounds of each visit, have been told. */
  const told = new WeakMap<object, number>();

  const newLines = (visits: readonly Visit[], lines: string[] = []): string[] => {
    for (const visit of visits.slice(told.get(visits) ?? 0)) {
      for (const branch of visit.branches) newLines(branch, lines);
      const { address, verdict, rounds } = visit;
      // A round that ends its step is told by the step's own line.
      const earlier = told.get(visit) ?? 0;
      for (const [index, round] of rounds.slice(earlier, verdict ? -1 : undefined).entries()) {
        if (round.verdict === "pass") continue;
        const about = `round ${earlier + index + 1}, ${tally(round.findings)}`;
        lines.push(`${verdictLabel(round.verdict, stream)} ${oneLine(address)}: ${about}`);
      }
      told.set(visit, rounds.length);
      if (!verdict) break;
      lines.push(
        `${verdictLabel(verdict, stream)} ${[oneLine(address), aboutVisit(visit)].filter(Boolean).join(": ")}`,
      );
      for (const undone of undoneIn(visit)) lines.push(`${label("undone", "yellow", stream)} ${oneLine(undone)}`);
      told.set(visits, (told.get(visits) ?? 0) + 1);
    }
    return lines;
  };

  // Somebody who begins to watch is told what is in progress already.
  let inFlight: readonly Began[] = isUnattended(run)
    ? []
    : [...run.progress.inFlight].flatMap((ticket) => run.progress.begun.get(ticket) ?? []);
  let entries = run.history.length;
  let notices = run.progress.notices.size;
  let waits = new Set<string>();
  let sleeps: string[] = [];
  newLines(run.trace.visits);
  return () => {
    const begun = [...inFlight, ...run.history.slice(entries)].flatMap((entry) =>
      entry.type === "began" && SHOWN_EFFECTS.includes(entry.kind) && !entry.until ? entry : [],
    );
    inFlight = [];
    // What began and ended since the last call comes before the verdicts that it led to.
    const starts = (ended: boolean): string[] =>
      begun.flatMap(({ ticket, address, role }) => {
        if (run.progress.answers.has(ticket) !== ended) return [];
        return `${label("start", "dim", stream)} ${oneLine(address)}${role ? ` (${oneLine(role)})` : ""}`;
      });
    const news = run.progress.notices.size > notices ? [...run.progress.notices].slice(notices) : [];
    [entries, notices] = [run.history.length, run.progress.notices.size];
    const notes = news.map((notice) => `${label("note", "yellow", stream)} ${oneLine(notice, 400)}`);
    const titles = run.waits.map(waitTitle);
    const halts = titles.flatMap((title) =>
      waits.has(title) ? [] : `${label("wait", "yellow", stream)} ${oneLine(title, 400)}`,
    );
    waits = new Set(titles);
    const earlier = sleeps;
    sleeps = sleepLines(run);
    const asleep = sleeps.flatMap((line) =>
      earlier.includes(line) ? [] : `${label("sleep", "dim", stream)} ${oneLine(line)}`,
    );
    const lines = [...starts(true), ...newLines(run.trace.visits), ...notes, ...starts(false), ...asleep, ...halts];
    for (const line of lines) stream.write(`${line}\n`);
  };
}

function aboutVisit(visit: Visit): string {
  const { rounds, findings, summary = "" } = visit;
  if (rounds.length === 0) return visit.branches.length > 0 ? "" : oneLine(summary);
  const saysMore = rounds.length > 1 || visit.skipped || judgesOf(visit).length > 0;
  const parts = [saysMore && checkSummary(visit), findings.length > 0 && tally(findings)];
  return oneLine(parts.filter(Boolean).join("; "), 400);
}
