/** `key` on `each`: an item that has passed is not run again. */
import type { Json } from "#protocol/json.ts";
import { holdsSkip, lastOf, type Visit } from "#protocol/trace.ts";
import { evaluate, notify, someOf } from "./context.ts";
import { passedItemsOf } from "./memory.ts";
import type { Attempt, Context, Expression } from "./types.ts";

/** Takes the work of the item at `index`, which is traced in `visits`, and gives what to do in its place. */
type OncePerKey = (index: number, visits: Visit[], job: Attempt) => Attempt;
export type ItemKeys = (at: Context, items: Json[], name: string) => OncePerKey;

export function keyedBy(key: Expression<string>): ItemKeys {
  return (at, items, name) => {
    const keys = items.map((item, index) => evaluate(at, key, { [name]: item, index }));
    const seen = new Set<string>();
    for (const itemKey of keys) {
      if (seen.has(itemKey)) throw new Error(`Two items have the key "${itemKey}". Each needs a key of its own.`);
      seen.add(itemKey);
    }
    const passed = passedItemsOf(at);
    const done = keys.filter((itemKey) => passed.has(itemKey));
    if (done.length > 0) notify(at, `These items had passed, and were not run again: ${someOf(done)}.`);

    return (index, visits, job) => async (place) => {
      const itemKey = keys[index] as string;
      const earlier = passed.get(itemKey);
      if (earlier) {
        // What it left open is still open.
        at.visit.kept ??= {};
        at.visit.kept[index] = earlier.visits;
        return earlier.ending;
      }
      const ending = await job(place);
      // What a person skipped has not passed.
      if (ending.verdict === "pass" && !lastOf(visits).some(holdsSkip)) passed.set(itemKey, { ending, visits });
      return ending;
    };
  };
}
