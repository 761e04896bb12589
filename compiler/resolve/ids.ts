import { badName, duplicateId } from "../diagnostics/catalogue/names.ts";
import type { Located, Span } from "../diagnostics/diagnostic.ts";
import { get, locatedOf, type Node } from "../load/node.ts";
import type { Context } from "./context.ts";

/** Every JavaScript object inherits these, so they cannot be used as keys. */
export const OBJECT_WORDS = ["__proto__", "constructor", "prototype"];
export const ROUTE_WORDS = ["next", "end", "abort"];
/** The addresses of a step's fixer and strategist, which stand beside those of its checks. */
const ADDRESS_WORDS = ["fix", "strategist"];

export function withoutRepeats(
  names: readonly Located<string>[],
  onRepeat?: (name: Located<string>) => void,
): Located<string>[] {
  const seen = new Set<string>();
  return names.filter((name) => {
    if (!seen.has(name.value)) return seen.add(name.value);
    onRepeat?.(name);
    return false;
  });
}

/** The ids of one list of steps or checks. */
export class Ids {
  readonly #context: Context;
  readonly #noun: "step" | "check";
  readonly #taken = new Map<string, Span | undefined>();
  /** For each stem, the last number that was tried after it. */
  readonly #tried = new Map<string, number>();

  constructor(context: Context, noun: "step" | "check") {
    this.#context = context;
    this.#noun = noun;
  }

  /** The id that a node states, if it can have it. Claim every stated id before making any up. */
  claim(node: Node): string | undefined {
    const given = locatedOf(get(node, "id"));
    if (!given) return undefined;
    const { value: id, span } = given;
    const hint = this.#fault(id);
    if (hint) this.#context.report(badName(span, { name: id, use: `the id of a ${this.#noun}`, hint }));
    const first = this.#taken.get(id);
    if (first) {
      return void this.#context.report(duplicateId(span, { id, noun: this.#noun, location: `line ${first.line}` }));
    }
    this.#taken.set(id, span);
    return id;
  }

  /** `stem`, or `stem-2` and so on where that is taken. */
  makeUp(stem: string): string {
    let id = stem;
    let number = this.#tried.get(stem) ?? 1;
    while (this.#taken.has(id) || this.#fault(id)) {
      number += 1;
      id = `${stem.replace(/^-|[/[\]\p{Cc}]/gu, "_")}-${number}`;
    }
    this.#tried.set(stem, number);
    this.#taken.set(id, undefined);
    return id;
  }

  #fault(id: string): string | undefined {
    if (id.trim() === "") return "Give it a name, or leave `id` out.";
    if (/^-|[/[\]\p{Cc}]/u.test(id)) return "Leave out /, [, ] and control characters, and do not start with -.";
    const reserved = [...OBJECT_WORDS, ...ROUTE_WORDS, ...(this.#noun === "check" ? ADDRESS_WORDS : [])];
    return reserved.includes(id) ? `Choose another. These are reserved: ${reserved.join(", ")}.` : undefined;
  }
}
