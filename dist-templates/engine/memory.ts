/** What a run remembers from one visit of a step to the next. */
import type { Visit } from "#protocol/trace.ts";
import type { Context, Ending } from "./types.ts";

/** A fixer is shown the last few, and the others stand in for work that is undone. */
const KEPT_WORK = 50;

interface PassedItem {
  ending: Ending;
  visits: Visit[];
}

/** Concurrent branches never share an address, so timing changes nothing here. */
export interface Memory {
  /** The latest answer of each agent step, as JSON, by `taskKey`. */
  answers: Map<string, string>;
  /** For each `each` that has a `key`, by `taskKey`: the items that have passed. */
  passedItems: Map<string, { address: string; items: Map<string, PassedItem> }>;
  /** By a value's JSON, and by the object itself. */
  valueNumbers: Map<unknown, number>;
}

/** The same address is another task when its flow has other inputs, or an `each` around it has another item. */
export function taskKey({ address, frame, locals, memory }: Context): string {
  const values = [frame.inputs, ...Object.values(locals)].map((value) => valueNumber(memory, value));
  return `${address} ${values.join(" ")}`;
}

/** Equal values get the same number. Inputs may be a long list, which must not be written out again for each item. */
function valueNumber({ valueNumbers }: Memory, value: unknown): number {
  const isObject = typeof value === "object" && value !== null;
  const known = isObject ? valueNumbers.get(value) : undefined;
  if (known !== undefined) return known;
  const text = JSON.stringify(value);
  const number = valueNumbers.get(text) ?? valueNumbers.size;
  valueNumbers.set(text, number);
  if (isObject) valueNumbers.set(value, number);
  return number;
}

export function passedItemsOf(at: Context): Map<string, PassedItem> {
  const passed = at.memory.passedItems.get(taskKey(at)) ?? { address: at.address, items: new Map() };
  at.memory.passedItems.set(taskKey(at), passed);
  return passed.items;
}

/** Keeps what a writer said of its work, for fixers. */
export function noteWork({ address, branch }: Context, summary: string): void {
  branch.work = [...branch.work.filter((done) => done.address !== address).slice(-KEPT_WORK), { address, summary }];
}

/** The work at and below this address is no longer in the files. */
export function forgetWork({ address, branch, memory }: Context): void {
  const isInside = (other: string): boolean =>
    other === address || other.startsWith(`${address}/`) || other.startsWith(`${address}[`);
  branch.work = branch.work.filter((done) => !isInside(done.address));
  for (const [key, passed] of memory.passedItems) if (isInside(passed.address)) memory.passedItems.delete(key);
}
