import { expect, test } from "vitest";
import { project } from "#support/project.ts";
import { readPage } from "../../end-to-end/docs/pages.ts";
import { follow } from "../../end-to-end/docs/transcript.ts";
import { builtOnce } from "../../runtime/support.ts";

const clone = builtOnce({
  ".opc/flows/two.yaml": "steps:\n  - { id: plan, agent: reader }\n  - { id: build, agent: reader }\n",
});

test("it writes into the run's folder or where it is told, and leaves the run as it was", () => {
  const p = clone();
  const { run } = p.json(["start", "two"]);
  const journal = p.read(p.journalFile());

  const written = p.json(["report"]);
  p.must("report", run, "--out", "new folder/summary.md");

  expect(written).toEqual({
    run,
    status: "working",
    format: "html",
    file: p.path(`.opc/runs/${run}/report.html`),
    exit: 0,
  });
  expect(p.read(written.file)).toMatch(/<title>two is under way[\s\S]*in progress/);
  const summary = /^## two is under way\n\n### What was checked\n\nNothing yet\./;
  expect(p.read("new folder/summary.md")).toMatch(summary);
  expect(p.json(["report", "--format", "markdown"]).markdown).toMatch(summary);
  expect(p.read(p.journalFile())).toBe(journal);
});

test("a stopped run says who stopped it", () => {
  const p = clone();
  p.must("start", "two");
  p.opc(["stop"], { env: { OPC_ACTOR: "owner" } });

  expect(p.must("report", "--format", "markdown").stdout).toMatch(/^## two was stopped[\s\S]*\*\*stop\*\*, by owner/);
});

test("artifacts that cannot be shown are named", () => {
  const p = clone();
  const { run } = p.json(["start", "two"]);
  p.write(`.opc/runs/${run}/artifacts/huge.png`, new Uint8Array(6 * 2 ** 20));
  p.write(`.opc/runs/${run}/artifacts/deep/trace.zip`, "PK");

  const page = p.read(p.json(["report"]).file);

  expect(page).toMatch(/deep\/trace\.zip.*not included.*huge\.png.*too large to include/);
  expect(page.length).toBeLessThan(100_000);
});

test("it refuses what it cannot do, with the hint", () => {
  const p = clone();
  expect(p.json(["report"]).error.code).toBe("no-run");
  const { run } = p.json(["start", "two"]);

  expect(p.json(["report", "nothing"]).error.message).toContain("status --all");
  expect(p.json(["report", "--out", ".opc"])).toMatchObject({ exit: 2, error: { code: "usage" } });
  expect(p.json(["report", "--out", "notes.txt/page.html"]).error.code).toBe("file-system");
  p.write(p.journalFile(), p.read(p.journalFile()).replace('"two"', '"owt"'));
  expect(p.json(["report"]).error.message).toContain(run);
});

test("its page in the docs can be followed", () => {
  expect(follow(readPage("docs/reports.md"), project())).toBe(3);
});
