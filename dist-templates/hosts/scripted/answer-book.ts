import { withoutItems } from "#protocol/address.ts";
import type { Effect } from "#protocol/effects.ts";
import type { Json } from "#protocol/json.ts";
import type { Scenario } from "./scenario.ts";

/** One answer as the scenario has it. */
export interface WrittenAnswer {
  value: Json;
  /** The keys that lead to it in the file. */
  at: (string | number)[];
}

/** Whether a scenario's address stands for a run's: `files/edit` does for `files[2]/edit`. */
export function standsFor(written: string, address: string): boolean {
  const ours = written.split("/");
  const theirs = address.split("/");
  return ours.length === theirs.length && theirs.every((id, at) => ours[at] === id || ours[at] === withoutItems(id));
}

/** The entries under one key of a scenario, and how far each list has been used. */
class Section {
  readonly #name: "answers" | "halts";
  /** An address that names an item comes before the one for all items. */
  readonly #lists: { address: string; given: Json; used: number }[];

  constructor(scenario: Scenario, name: "answers" | "halts") {
    const items = (address: string): number => address.split("[").length;
    this.#name = name;
    this.#lists = Object.entries(scenario[name] ?? {})
      .map(([address, given]) => ({ address, given, used: 0 }))
      .sort((a, b) => items(b.address) - items(a.address));
  }

  take(address: string): WrittenAnswer | undefined {
    const list = this.#lists.find((candidate) => standsFor(candidate.address, address));
    if (!list) return undefined;
    const entries = Array.isArray(list.given) ? list.given : [list.given];
    // A `retry` that repeated would never let the run wait.
    const place = this.#name === "halts" ? list.used : Math.min(list.used, entries.length - 1);
    list.used++;
    const value = entries[place];
    const at = [this.#name, list.address, ...(Array.isArray(list.given) ? [place] : [])];
    return value === undefined ? undefined : { value, at };
  }

  unused(): string[] {
    return this.#lists.filter(({ used }) => used === 0).map(({ address }) => address);
  }
}

/** Hands out a scenario's answers in order. */
export class AnswerBook {
  readonly answers: Section;
  readonly halts: Section;

  constructor(scenario: Scenario) {
    this.answers = new Section(scenario, "answers");
    this.halts = new Section(scenario, "halts");
  }

  take(effect: Effect): WrittenAnswer | undefined {
    return (isHalt(effect) ? this.halts : this.answers).take(effect.address);
  }
}

export function isHalt(effect: Effect): boolean {
  return effect.kind === "person" && effect.wait !== "ask";
}
