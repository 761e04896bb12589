import type { Visit } from "../../protocol/trace.ts";
import type { Run } from "../runs/run.ts";
import { count } from "../terminal.ts";
import { aboutVisit } from "./account.ts";
import { label, oneLine, verdictLabel } from "./parts.ts";

const SHOWN_EFFECTS = ["agent", "command", "scan"];

/** One plain line on stderr for each thing that happens from now on. Give the result to `advance` as `onChange`. */
export function progressLines(run: Run): () => void {
  const stream = process.stderr;
  /** How many visits of each list, and how many rounds of each visit, have been told. */
  const told = new WeakMap<object, number>();

  const newLines = (visits: readonly Visit[], lines: string[] = []): string[] => {
    for (const visit of visits.slice(told.get(visits) ?? 0)) {
      for (const branch of visit.branches) newLines(branch, lines);
      const { address, verdict, rounds } = visit;
      // A round that ends its step is told by the step's own line.
      for (const round of rounds.slice(told.get(visit) ?? 0, verdict ? -1 : undefined)) {
        if (round.verdict !== "pass")
          lines.push(
            `${verdictLabel(round.verdict, stream)} ${oneLine(address)}: ${count(round.findings.length, "finding")}`,
          );
      }
      told.set(visit, rounds.length);
      if (!verdict) break;
      lines.push(
        `${verdictLabel(verdict, stream)} ${[oneLine(address), aboutVisit(visit)].filter(Boolean).join(": ")}`,
      );
      told.set(visits, (told.get(visits) ?? 0) + 1);
    }
    return lines;
  };

  let entries = run.journal.entries.length;
  let notices = run.ledger.notices.size;
  newLines(run.replay.trace.visits);
  return () => {
    const starts = run.journal.entries.slice(entries).flatMap((entry) => {
      if (entry.type !== "began" || !SHOWN_EFFECTS.includes(entry.kind)) return [];
      return `${label("start", "dim", stream)} ${oneLine(entry.address)}${entry.role ? ` (${oneLine(entry.role)})` : ""}`;
    });
    const news = run.ledger.notices.size > notices ? [...run.ledger.notices].slice(notices) : [];
    [entries, notices] = [run.journal.entries.length, run.ledger.notices.size];
    const notes = news.map((notice) => `${label("note", "yellow", stream)} ${oneLine(notice, 400)}`);
    for (const line of [...starts, ...notes, ...newLines(run.replay.trace.visits)]) stream.write(`${line}\n`);
  };
}
