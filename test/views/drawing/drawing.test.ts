import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { playScenario } from "#compiler/scenarios/play.ts";
import { project } from "#support/project.ts";
import { widthOf } from "#system/columns.ts";
import { drawingOf } from "#views/drawing/drawing.ts";
import { layOut } from "#views/drawing/layout.ts";
import { toMermaid } from "#views/drawing/mermaid.ts";
import { toSvg } from "#views/drawing/svg.ts";
import { toText } from "#views/drawing/text.ts";

const FILES = {
  ".opc/flows/ship.yaml": `
    inputs: { docs: { type: boolean, default: false } }
    steps:
      - { id: plan, phase: Plan, agent: reader }
      - id: choose
        ask: Go on?
        options: [build, again, drop]
        on: { again: { goto: plan, max: 2, exhausted: abort }, drop: abort }
      - id: files
        phase: Build
        each: [a, b]
        steps:
          - { id: edit, agent: coder }
          - { id: lint, run: npm run lint, on: { fail: edit } }
      - { id: docs, if: inputs.docs, flow: part }
      - id: both
        parallel:
          - { id: unit, run: npm test }
          - { id: look, review: reader }
        on: { fail: { goto: files, max: 1, exhausted: rescue }, iterate: next }
      - { id: good, goto: end }
      - { id: rescue, run: npm test, fix: coder, on: { blocked: rescue } }`,
  ".opc/flows/part.yaml": "steps:\n  - { id: write, agent: coder }\n",
};

async function built(files = FILES) {
  const { manifest, files: outputs } = await compile(project(files, { git: false }).root);
  const workflow = manifest.workflows.ship;
  return { workflow, source: outputs.find(({ path }) => path === workflow.script).content };
}

const outlined = (flows) => ({
  name: "main",
  limits: {},
  calls: { fewest: 0, most: 0 },
  outline: { main: "f0", flows },
});
const step = (id, more) => ({ id, kind: "run", detail: "", routes: [], ...more });

test("text and Mermaid show steps, routes and bounds", async () => {
  const drawing = drawingOf((await built()).workflow, { expand: true });

  await expect(toText(drawing)).toMatchFileSnapshot("ship.txt");
  await expect(toMermaid(drawing)).toMatchFileSnapshot("ship.mmd");
});

test("in a picture, steps keep their order and stay inside their list", async () => {
  const check = ({ boxes, width, height }, concurrent) => {
    for (const [index, { x, y, box, inside, ...size }] of boxes.entries()) {
      expect([x >= 0, y >= 0, x + size.width <= width, y + size.height <= height]).not.toContain(false);
      const before = boxes[index - 1];
      if (before && concurrent) expect(x).toBeGreaterThan(before.x + before.width);
      if (before && !concurrent) expect(y).toBeGreaterThan(before.y + before.height);
      if (inside) check(inside, box.kind === "parallel");
    }
  };
  check(layOut(drawingOf((await built()).workflow, { expand: true }).chart), false);
});

test("the path of a run is marked, through a step whose condition was false", async () => {
  const ship = await built();
  const answers = { choose: ["again", "build"], "files[1]/lint": [{ code: 1 }, { code: 0 }] };
  const { trace } = await playScenario({ flow: "ship", answers }, ship);

  const drawing = drawingOf(ship.workflow, { visits: trace.visits });

  const taken = ({ arrows, boxes }) =>
    arrows.flat().flatMap(({ from, to, taken }) => (taken ? `${boxes[from].id}>${boxes[to]?.id ?? to} ${taken}` : []));
  expect(taken(drawing.chart).join(", ")).toBe(
    "plan>choose 2, choose>files 1, choose>plan 1, files>docs 1, docs>both 1, both>good 1, good>end 1",
  );
  expect(taken(drawing.chart.boxes[2].inside)).toEqual(["edit>lint 3", "lint>end 2", "lint>edit 1"]);
  expect(toSvg(drawing)).toContain('class="g-visited g-pass" data-address="files/lint"');
  expect(toSvg(drawing)).toContain('class="g-unvisited" data-address="docs"');
});

test("text from the sources stays text, and fits the terminal", () => {
  const detail = `"]</text><script>x</script>\u001b[2J\uffff ${"字".repeat(80)}`;
  const drawing = drawingOf(outlined({ f0: [step("end", { detail, phase: "<b>", condition: "a && `b`" })] }));

  expect(toSvg(drawing)).not.toMatch(/<script|<B>|&&|\uffff|[^\P{Cc}\n]/u);
  expect(toMermaid(drawing)).not.toMatch(/<script|<b>|`|[^\P{Cc}\n]/u);
  expect(toText(drawing, 60)).not.toMatch(/[^\P{Cc}\n]/u);
  expect(Math.max(...toText(drawing, 60).split("\n").map(widthOf))).toBeLessThanOrEqual(60);
});

test("routes that are too many to draw are named in words", () => {
  const steps = Array.from({ length: 60 }, (_, n) => step(`s${n}`, { routes: [{ key: "fail", to: "s0", max: 3 }] }));
  const drawing = drawingOf(outlined({ f0: steps }));

  expect(toSvg(drawing).match(/at most 3 times/g)).toHaveLength(60);
  expect(toSvg(drawing)).toContain("fail → s0, at most 3 times");
  expect(toText(drawing).match(/fail → s0, at most 3 times/g)).toHaveLength(60);
});

test("flows that each include the next twice are opened only so far", () => {
  const twice = (n) => ["a", "b"].map((id) => step(id, { kind: "flow", calls: `f${n + 1}` }));
  const flows = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`f${n}`, twice(n)]));

  expect(toText(drawingOf(outlined(flows), { expand: true })).match(/●/g)).toHaveLength(254);
});

test("opc graph draws a flow in each format, and names a flow that does not exist", () => {
  const sandbox = project(FILES);

  expect(sandbox.must("graph", "ship").stdout).toContain("again → plan, at most 2 times");
  expect(sandbox.json(["graph", "part", "--format", "mermaid"])).toMatchObject({ calls: { fewest: 1, most: 3 } });
  const bundled = sandbox.exec(process.execPath, [".opc/dist/opc.mjs", "graph", "ship", "--format", "svg"]);
  expect(bundled.stdout).toMatch(/^<svg .*<\/svg>\n$/s);
  expect(sandbox.opc(["graph", "shp"])).toMatchObject({ exit: 2, stderr: expect.stringContaining("ship") });
});
