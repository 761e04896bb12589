/**
 * Writes one TypeScript program in which each expression is a function. What it reads becomes the parameters, and the
 * conditions that held on the way to it come first, so that TypeScript narrows those parameters:
 *
 *     function $e7($0: Step | undefined) { if (!($0)) throw 0; return ($0.summary); }
 */
import type { Expression, Project } from "../../../resolve/model.ts";
import type { Site } from "../demands.ts";
import type { Binding, Meaning } from "../names.ts";
import type { Guard } from "../scope.ts";
import { METHOD_PREFIX, type Range } from "../syntax.ts";
import { Declarations } from "./declarations.ts";
import { TypeWriter } from "./type-writer.ts";

/** An expression whose syntax and names are sound. */
export interface Bound extends Site {
  bindings: Binding[];
  methods: Range[];
  looseEquals: Range[];
}

export interface Unit extends Bound {
  /** Of its function. */
  name: string;
  /** From a distance into the returned code to the offset in the expression's source. */
  sourceOffset(distance: number): number;
}

interface Edit extends Range {
  text: string;
}

/** The program ends with the units' functions. Units that would have the same one, as most inserts do, share it. */
export function writeProgram(project: Project, sites: Bound[]): { declarations: Declarations; units: Unit[] } {
  const numbers = new Map(sites.map(({ expression }, number) => [expression, number]));
  const siteOf = (expression: Expression): Bound | undefined => sites[numbers.get(expression) ?? -1];
  const namedByTypes = new Set<string>();
  const types = new TypeWriter(project, (expression) => {
    const name = siteOf(expression) && `$e${numbers.get(expression)}`;
    if (name) namedByTypes.add(name);
    return name;
  });

  const written = sites.map((site) => {
    const parameters = new Parameters();
    const tests = site.scope.guards.flatMap((guard) => {
      const held = siteOf(guard.expression);
      return held ? `if (!(${applied(held, parameters.edits(held, guard))})) throw 0; ` : [];
    });
    const edits = parameters.edits(site);
    const { demand } = site;
    const gives =
      demand.kind === "declared"
        ? `: ${types.declared(demand.type, "given")}${demand.optional ? " | undefined" : ""}`
        : "";
    const head = parameters.meanings.map((meaning, index) => `$${index}: ${types.meaning(meaning)}`).join(", ");
    return { site, edits, code: `(${head})${gives} { ${tests.join("")}return (${applied(site, edits)}); }\n` };
  });

  const functions: [string, string][] = [];
  const namesByCode = new Map<string, string>();
  const units = written.map(({ site, edits, code }, number): Unit => {
    const own = `$e${number}`;
    const name = namedByTypes.has(own) ? own : (namesByCode.get(code) ?? own);
    if (name === own) functions.push([name, `function ${name}${code}`]);
    namesByCode.set(code, name);
    return { ...site, name, sourceOffset: (distance) => beforeEdits(distance, edits) };
  });
  return { declarations: new Declarations([...types.declarations(), ...functions]), units };
}

class Parameters {
  readonly meanings: Meaning[] = [];
  readonly #indexes = new Map<unknown, number>();

  edits({ bindings, methods, looseEquals, expression }: Bound, guard?: Guard): Edit[] {
    const names = bindings.map((binding): Edit => {
      const stale = binding.changes && guard?.stateMayDiffer;
      const name = this.#name(stale ? binding : binding.identity, binding.meaning);
      const key = binding.shorthand ? `${expression.source.slice(binding.start, binding.end)}: ` : "";
      return { start: binding.start, end: binding.end, text: key + name };
    });
    return [
      ...names,
      ...methods.map(({ start }) => ({ start, end: start, text: METHOD_PREFIX })),
      ...looseEquals.map(({ end }) => ({ start: end, end, text: "=" })),
    ].sort((one, other) => one.start - other.start || one.end - other.end);
  }

  #name(identity: unknown, meaning: Meaning): string {
    const index = this.#indexes.get(identity) ?? this.meanings.length;
    this.#indexes.set(identity, index);
    // If any mention relies on a step's output, the step cannot be skipped, and all may rely on it.
    if (!this.meanings[index] || (meaning.kind === "step" && meaning.needsOutput)) this.meanings[index] = meaning;
    return `$${index}`;
  }
}

function applied({ expression: { source } }: Bound, edits: Edit[]): string {
  const pieces = edits.map((edit, index) => source.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join("") + source.slice(edits.at(-1)?.end ?? 0);
}

function beforeEdits(distance: number, edits: Edit[]): number {
  let offset = distance;
  for (const { start, end, text } of edits) {
    if (offset <= start) break;
    if (offset < start + text.length) return start;
    offset += end - start - text.length;
  }
  return offset;
}
