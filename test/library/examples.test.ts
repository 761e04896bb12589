import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { BROWSER } from "#support/browser.ts";
import { folder } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";

function copyOf(name) {
  const example = folder();
  cpSync(join(REPOSITORY, "examples", name), example.root, { recursive: true });
  example.commit();
  return example;
}

const demo = (example, flow) => example.json(["run", flow, "--scenario", ".opc/tests/demo.yaml"]);
const node = (example, args, options?) => example.exec(process.execPath, args, options);

test.each(["review-loop", "three-pass-plan", "optimize", "web-check", "monorepo"])(
  "the scenario of %s passes with nothing real",
  (name) => {
    expect(copyOf(name).json(["test"])).toMatchObject({ exit: 0, passed: 1, failed: 0 });
  },
);

describe("with real commands", () => {
  test("review-loop fixes its failing tests, and has safety on", () => {
    const example = copyOf("review-loop");
    expect(node(example, ["slug.check.mjs"]).exit).toBe(1);

    expect(demo(example, "ship")).toMatchObject({ exit: 0, status: "done", path: ["build", "check"], findings: [] });
    expect(node(example, ["slug.check.mjs"]).exit).toBe(0);
    expect(example.json(["guard", "git reset --hard"]).action).toBe("deny");
  });

  test("three-pass-plan builds a working command, clears the deferred finding and commits nothing", () => {
    const example = copyOf("three-pass-plan");
    const head = example.git("rev-parse", "HEAD");

    const run = demo(example, "execute-plan");
    expect(run).toMatchObject({ exit: 0, status: "done", findings: [], result: { stories: [{ proved: true }] } });
    expect(run.path).toContain("clean-up");
    const report = readFileSync(run.result.report, "utf8");
    expect(report).toMatch(/Working\. Proof: cli\.check\.mjs.*\$ node \.\/cli\.check\.mjs.*STORY-3: prints/s);
    expect(report).toContain("- Case is ignored (count.mjs:5)");
    expect(report).toMatch(/## Tags without a story\n\nNone\.\n$/);
    const { stdout } = node(example, ["cli.mjs"], { input: "b constructor c a Constructor" });
    expect(stdout).toBe("2 constructor\n1 a\n1 b\n");
    expect(example.git("rev-parse", "HEAD")).toBe(head);
  });

  test("optimize keeps the two changes that help and undoes the two that do not", () => {
    const example = copyOf("optimize");

    const run = demo(example, "optimize");
    expect(run).toMatchObject({ exit: 0, status: "done", result: { from: 80000, to: 200 } });
    expect(run.result.attempts).toEqual([
      expect.stringMatching(/^- Discarded: Compare each row.*exited with 1/),
      expect.stringMatching(/^- Kept, at 25200/),
      expect.stringMatching(/^- Discarded: .*40200/),
      expect.stringMatching(/^- Kept, at 200/),
    ]);
    expect(node(example, ["measure.mjs"]).stdout).toBe("200\n");
  });

  test("optimize fails short of its target, and leaves the best files in place", () => {
    const example = copyOf("optimize");

    const run = example.json(["run", "optimize", "--scenario", ".opc/tests/demo.yaml", "-i", "attempts=3"]);
    expect(run).toMatchObject({ exit: 1, status: "failed" });
    expect(node(example, ["measure.mjs"]).stdout).toBe("25200\n");
  });

  test.skipIf(!BROWSER)("web-check sees the wrong total in Chromium, and then the fixed one", () => {
    const example = copyOf("web-check");
    example.env.PATH += `:${dirname(BROWSER)}`;

    const { run, ...state } = demo(example, "ship");
    expect(state).toMatchObject({ exit: 0, status: "done", findings: [] });
    expect(example.read(`.opc/runs/${run}/journal.jsonl`)).toContain('the page shows \\"7.00');
    expect(example.read(`.opc/runs/${run}/artifacts/verdict.txt`)).toBe("pass\n");
  });
});
