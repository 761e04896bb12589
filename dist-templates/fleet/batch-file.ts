/** The lines of `--each`, and the order that `after` puts them in. */
import { statSync } from "node:fs";
import { isRecord, type JsonObject } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import { checkSubject } from "#runtime/claims/hold.ts";
import { count } from "#system/amounts.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { checkInputs } from "#system/inputs.ts";
import { subjectKey } from "#workspace/shared-claims.ts";

const MAX_RUNS = 10_000;
const MAX_FILE_BYTES = 64 * 1024 * 1024;
const SHOWN_PROBLEMS = 10;

/** One run to be queued. */
export interface Task {
  /** Where it was asked for, such as "tasks.jsonl, line 3". */
  place?: string;
  inputs: JsonObject;
  subject?: string;
  /** Subjects. */
  after: string[];
}

export function badBatch(problems: readonly string[]): OpcError {
  const more =
    problems.length > SHOWN_PROBLEMS ? [`And ${count(problems.length - SHOWN_PROBLEMS, "more problem")}.`] : [];
  const lines = [...problems.slice(0, SHOWN_PROBLEMS), ...more, "Nothing was queued."];
  return new OpcError("invalid-batch", lines.join("\n"), EXIT.usage);
}

export const placed = ({ place }: Pick<Task, "place">, problem: string): string =>
  place ? `${place}: ${problem}` : problem;

/** `shared` has the inputs and the `after` of the command line, which every line gets. */
export function readBatch(file: string, workflow: Workflow, shared: { inputs: object; after: string[] }): Task[] {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw badBatch([`${file} does not exist. Check the path.`]);
  if (found.size > MAX_FILE_BYTES) throw badBatch([`${file} is larger than the limit of 64 MB. Split it.`]);
  const lines = readText(file)
    .split("\n")
    .map((text, index) => ({ text, place: `${file}, line ${index + 1}` }))
    .filter(({ text }) => text.trim() !== "");
  if (lines.length === 0)
    throw badBatch([`${file} has no lines. Write one JSON object a line, with the inputs of a run.`]);
  if (lines.length > MAX_RUNS) throw badBatch([`${file} has more than 10,000 lines. Split it.`]);

  const problems: string[] = [];
  const tasks = lines.flatMap(({ text, place }): Task[] => {
    try {
      return [{ place, ...taskOf(text, workflow, shared) }];
    } catch (error) {
      if (!(error instanceof OpcError || error instanceof SyntaxError)) throw error;
      // What the flow takes is said once.
      const problem = problems.some((other) => other.includes("\nIt takes"))
        ? error.message.split("\nIt takes")[0]
        : error.message;
      problems.push(`${place}: ${error instanceof SyntaxError ? `This is not JSON (${problem}).` : problem}`);
      return [];
    }
  });
  if (problems.length > 0) throw badBatch(problems);
  return tasks;
}

/** A line is a run's inputs, with `subject` and `after` among them or beside an `inputs` of their own. */
function taskOf(text: string, workflow: Workflow, shared: { inputs: object; after: string[] }): Task {
  const wrong = (message: string): OpcError => new OpcError("invalid-batch", message);
  const line: unknown = JSON.parse(text);
  if (!isRecord(line)) throw wrong('A line must be a JSON object, as in {"subject": "PAY-1", "task": "Add refunds"}.');
  const { subject, after = [], ...rest } = line;
  const isInput = (name: string): boolean => Object.hasOwn(workflow.inputs.properties ?? {}, name);
  const { inputs: nested, ...others } = rest;
  const own = isRecord(nested) && !isInput("inputs") ? { ...others, ...nested } : rest;
  const both = Object.entries({ subject, after: line.after }).filter(
    ([name, value]) => isInput(name) && value !== undefined,
  );

  const isKey = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";
  const earlier: unknown[] = [after].flat();
  if (subject !== undefined && !isKey(subject)) throw wrong("`subject` must be text.");
  if (!earlier.every(isKey)) throw wrong("`after` must be a subject, or a list of subjects.");
  return {
    inputs: checkInputs(workflow, { ...shared.inputs, ...Object.fromEntries(both), ...own }),
    subject: subject === undefined ? undefined : checkSubject(String(subject)),
    after: [...shared.after, ...earlier.map((key) => checkSubject(String(key)))],
  };
}

/** Subjects that occur twice, and a cycle of `after`. */
export function orderProblems(tasks: readonly Task[]): string[] {
  const bySubject = new Map<string, Task>();
  const problems: string[] = [];
  for (const task of tasks) {
    const first = task.subject === undefined ? undefined : bySubject.get(subjectKey(task.subject));
    if (first)
      problems.push(
        placed(task, `The subject "${task.subject}" is also that of ${first.place}. Subjects ignore case.`),
      );
    else if (task.subject !== undefined) bySubject.set(subjectKey(task.subject), task);
  }
  const cycle = findCycle(tasks, (task) => task.after.flatMap((key) => bySubject.get(subjectKey(key)) ?? []));
  if (!cycle?.[0]) return problems;
  const names = [...cycle, cycle[0]].map(({ subject }) => `"${subject}"`).join(" after ");
  return [
    ...problems,
    placed(cycle[0], `These would wait for each other in a cycle: ${names}. Take one \`after\` out.`),
  ];
}

/** Without recursion, as a chain may be as long as the batch. */
function findCycle(tasks: readonly Task[], before: (task: Task) => Task[]): Task[] | undefined {
  const cleared = new Set<Task>();
  for (const start of tasks) {
    const path = [{ task: start, left: before(start) }];
    const open = new Set([start]);
    for (let last = path.at(-1); last; last = path.at(-1)) {
      const next = last.left.pop();
      if (!next) {
        cleared.add(last.task);
        open.delete(last.task);
        path.pop();
      } else if (open.has(next)) return path.slice(path.findIndex(({ task }) => task === next)).map(({ task }) => task);
      else if (!cleared.has(next)) {
        open.add(next);
        path.push({ task: next, left: before(next) });
      }
    }
  }
  return undefined;
}
