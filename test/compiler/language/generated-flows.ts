/**
 * Random flows that `opc check` accepts. Each is first written with reads of any step, sound or not, one to a line.
 * The reads that the compiler refuses are then taken out, so what is left is the most that it lets through.
 */

import fc from "fast-check";
import { stringify } from "yaml";
import { compile } from "#compiler/compile.ts";

const PROBES = ["agent", "agent", "run", "run", "review", "gate", "assert", "ask", "choice", "set", "goto", "flow"];
const HOLDERS = ["steps", "each", "parallel"];
const rarely = (arbitrary, freq = 4) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(undefined), weight: freq });
const pick = fc.nat({ max: 999 }).map((n) => n * 7919);
const route = fc.record({ to: pick, max: fc.integer({ min: 1, max: 2 }), exhausted: rarely(pick, 1) });
const read = fc.record({ step: pick, form: pick });

const sketchOf = (depth) =>
  fc.record({
    kind: fc.constantFrom(...PROBES, ...(depth > 0 ? [...HOLDERS, ...HOLDERS] : [])),
    variant: pick,
    condition: rarely(read, 3),
    reads: fc.array(read, { minLength: 2, maxLength: 5 }),
    routes: fc.record({
      pass: rarely(route, 9),
      fail: rarely(route, 1),
      iterate: rarely(route),
      blocked: rarely(route, 2),
      replan: rarely(route),
    }),
    jump: route,
    inner: depth > 0 ? listOf(depth - 1, 3) : fc.constant([]),
  });
const listOf = (depth, maxLength) => fc.array(sketchOf(depth), { minLength: 1, maxLength });
const flowSketch = fc.record({
  // Only a short flow comes near its bounds.
  steps: fc.oneof({ arbitrary: listOf(2, 6), weight: 2 }, { arbitrary: listOf(0, 1), weight: 1 }),
  strategist: fc.boolean(),
  reads: fc.array(read, { maxLength: 3 }),
});

const one = (options, number) => options[number % options.length];

const BOLD_READ = "@.output.n";
const OUTPUT_READS = [
  BOLD_READ,
  "@.output",
  "@?.output?.n ?? 0",
  "@.output?.n",
  "@ ? @.output.n : 0",
  "@?.verdict == 'pass' ? @.output.n : 0",
  "@.verdict != 'blocked' ? @.output.n : 0",
  "[@].map((it) => it.output.n)",
];
const READS = {
  agent: [...OUTPUT_READS, "@.summary"],
  run: [...OUTPUT_READS, "@.stdout", "@.code"],
  flow: OUTPUT_READS,
  steps: OUTPUT_READS,
  each: ["@.output.map((it) => it.n)", "@.output.length"],
  review: ["@.rounds"],
  ask: ["@.note", "({ approve: 1, reject: 2 })[@.answer]"],
  choice: ["({ left: 1, right: 2 })[@.answer]"],
};
const CONDITIONS = [
  "inputs.flag",
  "!inputs.flag",
  "state.n < 2",
  "@",
  "@?.verdict == 'pass'",
  "@.findings.length == 0",
];

class FlowWriter {
  #count = 0;
  #callable;

  constructor(callable) {
    this.#callable = callable;
  }

  flow({ steps, strategist, reads }) {
    return {
      inputs: { flag: "boolean" },
      state: { n: { type: "integer", default: 0 } },
      strategist: strategist ? "thinker" : undefined,
      ...this.#body(steps, reads, { visible: [], shared: false }),
    };
  }

  #named = (sketch) => ({
    ...sketch,
    id: `s${this.#count++}`,
    inner: sketch.kind === "parallel" ? sketch.inner.map(this.#named) : sketch.inner,
  });

  #body(sketches, reads, outer) {
    const list = sketches.map(this.#named);
    const readable = (step) => [step, ...(step.kind === "parallel" ? step.inner.flatMap(readable) : [])];
    const place = { ...outer, list, visible: [...outer.visible, ...list.flatMap(readable)] };
    return { steps: list.map((step) => this.#step(step, place)), result: { n: 1, text: textOf(reads, place) } };
  }

  #step(sketch, place) {
    const { id, kind, condition, routes, variant } = sketch;
    const keys =
      kind === "choice"
        ? { fail: "left", iterate: "right" }
        : { pass: "pass", fail: "fail", iterate: "iterate", blocked: "blocked", replan: "invalid-plan" };
    const never = { agent: ["fail", "iterate"], set: ["fail", "iterate"], ask: ["iterate"] }[kind] ?? [];
    const on = Object.entries(place.list && kind !== "goto" ? keys : {})
      .filter(([verdict]) => routes[verdict] && !never.includes(verdict))
      .map(([verdict, key]) => [key, routeOf(routes[verdict], sketch, place)]);
    return {
      id,
      if: condition && insertOf(one(CONDITIONS, condition.form), one(place.visible, condition.step)),
      tags: variant % 7 === 0 ? ["extended"] : undefined,
      isolate: one([undefined, undefined, undefined, "worktree", place.shared ? undefined : "restore"], variant >> 3),
      ...this.#own(sketch, place),
      on: on.length > 0 ? Object.fromEntries(on) : undefined,
    };
  }

  #own(sketch, place) {
    const { kind, variant, inner, reads } = sketch;
    const text = textOf(reads, place);
    const fixes = [
      undefined,
      { agent: "coder", prompt: text, max: 2, patience: 2 },
      { agent: "coder", max: 1, first: "${{ deferred }}" },
    ];
    const judging = {
      fix: place.shared ? undefined : one(fixes, variant),
      warnings: one([undefined, "defer"], variant >> 2),
      severity: one([undefined, undefined, undefined, "warning", "suggestion"], variant >> 4),
      paths: one([undefined, undefined, undefined, "src"], variant >> 6),
    };
    const output = { n: "integer" };
    if (kind === "run")
      return { run: "true", stdin: text, output, retry: one([undefined, 1], variant >> 5), ...judging };
    if (kind === "review")
      return { review: one(["reader", ["reader", "thinker"]], variant >> 1), prompt: text, ...judging };
    if (kind === "gate") return { gate: [{ run: "true", stdin: text }, { review: ["reader"] }], ...judging };
    if (kind === "assert") return { assert: "state.n > 0", message: text, ...judging };
    if (kind === "ask") return { ask: text };
    if (kind === "choice") return { ask: text, options: ["left", "right"] };
    if (kind === "set" && !place.shared) return { set: { n: "${{ state.n + 1 }}" } };
    if (kind === "goto" && place.list) return { if: "${{ state.n < 2 }}", ...routeOf(sketch.jump, sketch, place) };
    if (kind === "steps") return this.#body(inner, reads, place);
    if (kind === "each") {
      const concurrency = one([1, 2], variant);
      return {
        each: [1, 2, 3],
        concurrency,
        "fail-fast": one([true, false], variant >> 1),
        key: one(["item", undefined], variant >> 2),
        ...this.#body(inner, reads, { ...place, shared: place.shared || concurrency > 1 }),
      };
    }
    if (kind === "parallel")
      return { parallel: inner.map((step) => this.#step(step, { ...place, list: undefined, shared: true })) };
    if (kind === "flow" && this.#callable.length > 0 && !place.shared) {
      return { flow: one(this.#callable, variant), with: { flag: "${{ !inputs.flag }}" } };
    }
    const role = place.shared ? "reader" : one(["coder", "reader"], variant);
    return { agent: role, prompt: text, output, expect: [{ that: "output.n > 0" }] };
  }
}

const insertOf = (form, { id }) => `\${{ ${form.replaceAll("@", `steps.${id}`)} }}`;

function textOf(reads, { visible }) {
  const lines = reads.map(({ step, form }) => {
    // Half of all reads take an output for granted, which is what the compiler has the most to prove about.
    const makers = visible.filter(({ kind }) => READS[kind]?.includes(BOLD_READ));
    if (form % 2 === 0 && makers.length > 0) return `read ${insertOf(BOLD_READ, one(makers, step))}\n`;
    const target = one(visible, step);
    return `read ${insertOf(one([...(READS[target.kind] ?? []), "@.verdict"], form >> 1), target)}\n`;
  });
  return `Reads:\n${lines.join("")}`;
}

function routeOf({ to, max, exhausted }, step, { list }) {
  const targets = [...list.map(({ id }) => id), "next", "next", "end", "abort"];
  const goto = one(targets, to);
  const backward = targets.indexOf(goto) <= list.indexOf(step);
  return backward ? { goto, max, exhausted: exhausted === undefined ? undefined : one(targets, exhausted) } : { goto };
}

const EXTENSION = "attach: extended\ncontext: { run: cat BRIEF.md }\nchecks: [{ run: lint }, { review: thinker }]\n";
const STAND_IN = "inputs: { flag: boolean }\nsteps: [{ agent: reader }]\nresult: { n: 1 }\n";
const CALLABLE = 4;

/** Writes `count` flows into the sandbox, and gives the name, text, script and bounds of each that is accepted. */
export async function acceptedFlows(sandbox, seed, count) {
  const names = Array.from({ length: count }, (_, index) => `flow${index}`);
  const pathOf = (name) => `.opc/flows/${name}.yaml`;
  sandbox.write(".opc/extensions/more.yaml", EXTENSION);
  for (const [index, sketch] of fc.sample(flowSketch, { seed, numRuns: count, unbiased: true }).entries()) {
    const flow = new FlowWriter(index < CALLABLE ? [] : names.slice(0, CALLABLE)).flow(sketch);
    sandbox.write(pathOf(names[index]), stringify(flow, { lineWidth: 0, aliasDuplicateObjects: false }));
  }
  for (;;) {
    const { diagnostics, files, manifest } = await compile(sandbox.root);
    if (files) {
      const built = names.map((name) => ({
        name,
        text: sandbox.read(pathOf(name)),
        source: files.find(({ path }) => path === manifest.workflows[name].script).content,
        calls: manifest.workflows[name].calls,
      }));
      return built.filter(({ text }) => text !== STAND_IN);
    }
    fix(
      sandbox,
      diagnostics.filter(({ severity }) => severity === "error"),
    );
  }
}

/** A refused read becomes a harmless one. A flow with any other error is given up. */
function fix(sandbox, errors) {
  for (const file of new Set(errors.map(({ file }) => file))) {
    const lines = sandbox.read(file).split("\n");
    const faulty = [...new Set(errors.filter((error) => error.file === file).map(({ line }) => line - 1))];
    const onlyReads = faulty.every((line) => /\$\{\{.*steps\./.test(lines[line]));
    if (sandbox.read(file) === STAND_IN) throw new Error(`Nothing is left to take out: ${JSON.stringify(errors)}`);
    for (const line of faulty) lines[line] = lines[line].replace(/\$\{\{.*\}\}/, "${{ inputs.flag }}");
    sandbox.write(file, onlyReads ? lines.join("\n") : STAND_IN);
  }
}
