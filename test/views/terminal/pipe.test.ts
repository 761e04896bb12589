import { describe, expect, test } from "vitest";
import { builtOnce, finding, until } from "../../runtime/support.ts";
import { controlsIn, HOSTILE, playStory, STORY, steady } from "./story.ts";

const clone = builtOnce({
  ...STORY,
  ".opc/flows/nested.yaml": `
    steps:
      - id: group
        steps:
          - { id: fine, run: "true" }
          - { id: tests, run: "false", on: { fail: abort } }
        on: { fail: abort }
      - { id: later, run: "true" }`,
  ".opc/flows/past.yaml": "steps:\n  - { id: look, review: reader, on: { iterate: next } }\n",
  ".opc/flows/items.yaml": `
    steps:
      - id: all
        each: [a, b, c, d, e, f, g, h]
        steps:
          - { id: look, review: reader }`,
  ".opc/flows/two.yaml": "steps:\n  - { id: plan, agent: reader }\n  - { id: build, agent: reader }\n",
});

describe("in a pipe", () => {
  test("a run tells each step in a line, and ends with a summary", async () => {
    const p = clone();
    const stops = Object.values(playStory(p));

    expect(stops.map(({ exit }) => exit)).toEqual([3, 3, 0]);
    // Steps that run at the same time end in any order.
    const told = stops.map(({ stderr, stdout }) => stderr.replace(/^\w+ +(screens|verify\/code)\/.*\n/gm, "") + stdout);
    await expect(steady(told.join("\n-----\n\n"), p)).toMatchFileSnapshot("story.txt");
    expect(p.must("status").stdout).toBe(stops[2].stdout);
    expect(p.must("status", "--all").stdout).toMatch(/ship \(scripted\) +done, with 1 step skipped and 1 critical/);
  });

  test("outside text cannot drive the terminal", () => {
    const p = clone();
    const printed = [...Object.values(playStory(p, HOSTILE)), p.must("status"), p.must("status", "--all")];

    expect(printed.flatMap(({ stdout, stderr }) => controlsIn(stdout + stderr))).toEqual([]);
    expect(p.must("status").stdout).toContain("No browser here\\u{1b}]0;title\\u{7}");
  });

  test("a failed run names the step that ended it", () => {
    const { exit, stdout } = clone().opc(["run", "nested"]);

    expect(exit).toBe(1);
    expect(stdout).toMatch(
      /has failed at group\/tests\.\n[\s\S]*✗ group.*\n +✓ fine.*\n +✗ tests.*\n +- later +not run/,
    );
  });

  test("a run that was routed past a warning does not read as clean", () => {
    const p = clone();
    const { stdout } = p.must("run", "past", ...p.scenario({ look: { findings: [finding("warning", "Odd.")] } }));

    expect(stdout).toContain("is done, with 1 warning open.");
  });

  test("an item with a skipped step is listed, and is not counted as passed", () => {
    const p = clone();
    const scenario = p.scenario({ "all[6]/look": { findings: [finding("critical", "Wrong.")] } });
    p.opc(["run", "items", ...scenario]);
    p.must("decide", "skip", "--reason", "Later");

    const { stdout } = p.must("resume", ...scenario);

    expect(stdout).toMatch(/» all .* 7 of 8 items passed\n +» \[6\].*\n +» look/);
    expect(stdout).toContain("all/look passed (7 items)");
  });

  test("a gate that did not pass is not listed as done", () => {
    const p = clone();
    expect(p.opc(["gate", "ready"]).exit).toBe(1);

    expect(p.must("status", "--all").stdout).toMatch(/gate ready +failed/);
    expect(p.must("report", p.runs()[0], "--format", "markdown").stdout).toMatch(/^## gate ready has failed/);
  });

  test("--watch follows a chat from what is in progress to the end, and records nothing", async () => {
    const p = clone();
    const [plan] = p.json(["start", "two"]).work;
    const before = p.entries().length;
    const { child, done } = p.startOpc(["status", "--watch", "--json"]);
    let told = "";
    child.stderr.on("data", (text) => {
      told += text;
    });
    await until(() => told.includes("start    plan (reader)"));
    expect(p.entries()).toHaveLength(before);

    p.submit(p.submit(plan, { summary: "Planned." }).work[0], { summary: "Built." });

    const { exit, stdout, stderr } = await done;
    expect(stderr).toMatch(/pass +plan: Planned\.\n[\s\S]*pass +build: Built\./);
    expect([exit, JSON.parse(stdout).status]).toEqual([0, "done"]);
  });
});
