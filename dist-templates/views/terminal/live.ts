/** The picture of a run that a terminal keeps up to date in place. */
import type { Run } from "#runtime/runs/run.ts";
import { resumeCommand } from "#runtime/runs/work-on.ts";
import { truncate } from "#system/columns.ts";
import { oneLine, paint } from "#system/terminal.ts";
import { measuresOf } from "./measures.ts";
import { usageLines } from "./parts.ts";
import { isUnattended, spansOf, usedSoFar } from "./spans.ts";
import { stepLines } from "./tree.ts";
import { waitTitle } from "./wording.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 120;
/** However large the run, drawing it takes no more than this share of the time. */
const DRAWING_SHARE = 0.05;

const ERASE_BELOW = "\r\u001b[J";
// With wrapping off, a line of wide characters is cut at the edge and still takes one row.
const BEGIN_FRAME = "\u001b[?25l\u001b[?7l";
const END_FRAME = "\u001b[?7h\u001b[?25h";

interface Screen {
  columns: number;
  rows: number;
}

function screenOf({ columns, rows }: NodeJS.WriteStream): Screen {
  return { columns: columns || 80, rows: rows || 24 };
}

function frameLines(run: Run, screen: Screen, now: number, stream?: NodeJS.WriteStream): string[] {
  const width = screen.columns - 1;
  const idle = isUnattended(run);
  const spans = spansOf(run.history, idle ? undefined : now);
  const [wait] = run.waits;
  const notes = [
    ...[...run.progress.notices].slice(-1),
    ...(wait ? [waitTitle(wait), wait.reason, `See the choices with: ${run.program} status --run ${run.id}`] : []),
    ...(run.progress.paused ? [`Paused by ${run.progress.paused.by}.`, `Go on with: ${resumeCommand(run)}`] : []),
    ...(idle && !run.progress.paused ? ["Idle: nothing is running it.", `Go on with: ${resumeCommand(run)}`] : []),
  ];
  const foot = [
    "",
    ...notes.map((note) => paint("yellow", truncate(oneLine(note, width), width), stream)),
    ...usageLines(measuresOf(run, usedSoFar(run, spans)), width, stream),
  ];
  const room = screen.rows - 2;
  const height = Math.max(1, room - foot.length);
  const spinner = SPINNER[Math.floor(now / FRAME_MS) % SPINNER.length];
  return [...stepLines(run, spans, { width, height, stream, spinner }), ...foot].slice(0, Math.max(1, room));
}

/**
 * Between frames the cursor rests on an empty line above the picture. So erasing needs no count of rows, which a resize
 * would spoil; a key that is pressed lands on that line; and no mode of the terminal is left to restore after a crash.
 */
export class LiveView {
  readonly #run: Run;
  readonly #stream: NodeJS.WriteStream;
  #timer?: NodeJS.Timeout;

  constructor(run: Run, stream: NodeJS.WriteStream) {
    this.#run = run;
    this.#stream = stream;
  }

  show(): void {
    this.#timer ??= setTimeout(() => this.#draw(), FRAME_MS).unref();
  }

  leave(): void {
    if (!this.#timer) return;
    this.erase();
    const stream = this.#stream;
    const { columns, rows } = screenOf(stream);
    const size = { width: columns - 1, height: Math.floor(rows / 2), stream };
    stream.write(`\n${stepLines(this.#run, spansOf(this.#run.history), size).join("\n")}\n`);
  }

  erase(): void {
    if (this.#timer) this.#stream.write(ERASE_BELOW);
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #draw(): void {
    const began = performance.now();
    const stream = this.#stream;
    const lines = frameLines(this.#run, screenOf(stream), Date.now(), stream);
    const body = lines.map((line) => `\n\u001b[2K${line}`).join("");
    stream.write(`${BEGIN_FRAME}\r\u001b[2K${body}\u001b[J\r\u001b[${lines.length}A${END_FRAME}`);
    const pause = Math.max(FRAME_MS, (performance.now() - began) / DRAWING_SHARE);
    this.#timer = setTimeout(() => this.#draw(), pause).unref();
  }
}
