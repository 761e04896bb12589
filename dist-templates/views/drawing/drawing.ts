/** A flow as boxes and arrows, in the words that every format shows. */
import type { Verdict } from "#protocol/findings.ts";
import { ABORT, type Edge, outlineEdges } from "#protocol/graph.ts";
import type { Outline, OutlineStep, Workflow } from "#protocol/manifest.ts";
import type { Visit } from "#protocol/trace.ts";
import { count, describeCalls } from "#system/amounts.ts";
import { markPath } from "./path.ts";

/** Flows that each include the next one twice would otherwise grow without bound. */
const MOST_OPENED_STEPS = 300;

export interface Box {
  id: string;
  /** Without item numbers. */
  address: string;
  kind: string;
  detail: string;
  /** Its condition and its loop bounds. */
  notes: string[];
  /** It has an `if`. */
  optional: boolean;
  /** Present where a phase begins. */
  phase?: string;
  inside?: Chart;
  visits: number;
  /** That of its last visit, or the worst among the items of an `each`. */
  verdict?: Verdict;
  /** A person let the run go on without it, or without a step inside it. */
  skipped?: boolean;
  /** How many fixes its last visits took. */
  fixes?: number;
  /** How many visits before its last did not pass. */
  failedBefore?: number;
  /** `isolate` took back the work of its last visit. */
  undone?: boolean;
}

/** A position in the list, or one of its two ends. */
export type Destination = number | "end" | "abort";

export interface Arrow {
  from: number;
  to: Destination;
  /** Why it is taken: a verdict, an option, `goto`, `otherwise` for a false `if`, or `KEY exhausted`. */
  keys: string[];
  /** The keys in words. Empty where it is the plain way on. */
  label: string;
  /** Present exactly on a backward arrow: how often it can be taken, in words. */
  bound?: string;
  taken: number;
}

/** One list of steps. Routes never leave their list, so each is drawn by itself. */
export interface Chart {
  boxes: Box[];
  /** Those that leave each box. None in a `parallel`. */
  arrows: Arrow[][];
  concurrent: boolean;
}

export interface Drawing {
  name: string;
  /** The call bounds, in words. */
  calls: string;
  chart: Chart;
  /** Whether it shows the path of a run. */
  traced: boolean;
}

interface DrawingOptions {
  /** Show the steps of the flows that it includes, level by level while the drawing stays readable. */
  expand?: boolean;
  visits?: readonly Visit[];
}

export function drawingOf(
  { name, calls, outline, limits }: Pick<Workflow, "name" | "calls" | "outline" | "limits">,
  { expand = false, visits }: DrawingOptions = {},
): Drawing {
  const chartOf = (steps: OutlineStep[], prefix: string, levels: number, concurrent = false): Chart => {
    let phase: string | undefined;
    const boxes = steps.map((step): Box => {
      const address = prefix + step.id;
      const inner = step.steps ?? (levels > 0 ? calledSteps(outline, step) : undefined);
      const inside = inner && chartOf(inner, `${address}/`, step.steps ? levels : levels - 1, step.kind === "parallel");
      const begins = step.phase === phase ? undefined : step.phase;
      phase = step.phase ?? phase;
      const { id, kind, detail } = step;
      return {
        id,
        address,
        kind,
        detail,
        notes: notesOf(step),
        optional: Boolean(step.condition),
        phase: begins,
        inside,
        visits: 0,
      };
    });
    const arrows = outlineEdges(steps).map((edges) => (concurrent ? [] : arrowsOf(edges, steps.length)));
    return { boxes, arrows, concurrent };
  };
  const chart = chartOf(outline.flows[outline.main] ?? [], "", expand ? levelsThatFit(outline) : 0);
  if (visits) markPath(chart, visits);
  const limit = calls.most > (limits.agents ?? Infinity) ? ` (a run halts at ${limits.agents})` : "";
  return { name, calls: describeCalls(calls) + limit, chart, traced: visits !== undefined };
}

/** What a list's end is called. Only the outermost list ends the run. */
export function endName(end: "end" | "abort", outermost: boolean): string {
  return outermost ? { end: "done", abort: "failed" }[end] : end;
}

/** The arrows worth a line. A nested list that simply runs out needs no mark for its end. */
export function shownArrows({ arrows }: Chart, outermost: boolean): Arrow[] {
  const all = arrows.flat();
  const marksEnd = outermost || all.some(({ from, to, label }) => to === "end" && (label || from < arrows.length - 1));
  return marksEnd ? all : all.filter(({ to }) => to !== "end");
}

function calledSteps({ flows }: Outline, { calls }: OutlineStep): OutlineStep[] | undefined {
  return calls === undefined ? undefined : flows[calls];
}

function levelsThatFit(outline: Outline): number {
  const flattened = (step: OutlineStep): OutlineStep[] => [step, ...(step.steps ?? []).flatMap(flattened)];
  let level = (outline.flows[outline.main] ?? []).flatMap(flattened);
  for (let levels = 0, total = level.length; ; levels++) {
    level = level.flatMap((step) => calledSteps(outline, step) ?? []).flatMap(flattened);
    total += level.length;
    if (level.length === 0 || total > MOST_OPENED_STEPS) return levels;
  }
}

function notesOf({ condition, fix, options, items, uses }: OutlineStep): string[] {
  return [
    condition && `if ${condition}`,
    uses && `uses ${uses.join(", ")}`,
    options && `options: ${options.join(", ")}`,
    items !== undefined && `at most ${count(items, "item")}`,
    fix && `fix by ${fix.role}, ${atMost(fix.max)}`,
  ].filter((note) => typeof note === "string");
}

/** The edges that leave one step, as arrows. The plain way on comes first, and has no label unless it is shared. */
function arrowsOf(edges: readonly Edge[], length: number): Arrow[] {
  const arrows: Arrow[] = [];
  const add = ({ from, to: position, max }: Edge, keys: string[]): Arrow => {
    const to = position === ABORT ? "abort" : position === length ? "end" : position;
    // Each backward route has a bound of its own, so only forward ones can share an arrow.
    const shared = max === undefined ? arrows.find((arrow) => arrow.to === to) : undefined;
    const arrow = shared ?? {
      from,
      to,
      keys: [],
      label: "",
      taken: 0,
      ...(max !== undefined && { bound: atMost(max) }),
    };
    if (!shared) arrows.push(arrow);
    arrow.keys.push(...keys);
    arrow.label = arrow.keys.join(" or ");
    return arrow;
  };

  const onward = edges.find(({ unrouted }) => unrouted);
  const plain = onward?.unrouted && add(onward, onward.unrouted);
  const takesEveryPass = !edges.some(({ route, after }) => route && after === "passed");
  if (plain && takesEveryPass) plain.label = "";
  for (const edge of edges) {
    if (edge.route) add(edge, [edge.route.exhausted ? `${edge.route.key} exhausted` : edge.route.key]);
  }
  const unrun = edges.find(({ after }) => after === "unrun");
  if (unrun && plain) plain.keys.push("otherwise");
  else if (unrun) add(unrun, ["otherwise"]);
  return arrows;
}

function atMost(times: number): string {
  return times === 1 ? "at most once" : `at most ${times} times`;
}
