import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { filesOf, project } from "#support/project.ts";
import { OPC, STARTER } from "#support/sandbox.ts";

const flow = (prompt) => `steps:\n  - agent: coder\n    prompt: ${prompt}\n`;
const FILES = { ".opc/flows/ship.yaml": flow("Do it.") };

function built(files = {}) {
  const box = project({ ...FILES, ...files });
  box.must("build");
  return box;
}

test("check reports each flow's call bounds from a subfolder, and writes nothing", () => {
  const box = project({ ...FILES, "src/a.txt": "" });
  const before = filesOf(box);

  expect(box.opc(["check"], { cwd: "src" }).stdout).toMatch(/ship +1 to \d+ agent calls\n\nNo errors\./);
  expect(filesOf(box)).toEqual(before);
});

test("check reports the mistakes of all files at once, as JSON and as SARIF", () => {
  const box = project({
    ".opc/flows/a.yaml": "steps:\n  - gate: nope\n",
    ".opc/flows/b.yaml": "steps:\n  - flow: c\n",
  });

  expect(box.json(["check"])).toMatchObject({
    exit: 2,
    diagnostics: [
      { code: "unknown-gate", severity: "error", file: ".opc/flows/a.yaml", line: 2, column: 11 },
      { code: "unknown-flow", file: ".opc/flows/b.yaml" },
    ],
  });
  const { exit, stdout } = box.opc(["check", "--format", "sarif"]);
  expect(exit).toBe(2);
  expect(JSON.parse(stdout).runs[0].results.map(({ ruleId }) => ruleId)).toEqual(["unknown-gate", "unknown-flow"]);
});

test("the same sources give the same bytes in another folder, with CRLF and a byte order mark too", () => {
  const sources = Object.entries({ ...STARTER, ...FILES });
  const windows = sources.map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  const dist = (box) => Object.entries(filesOf(box)).filter(([path]) => path.startsWith(".opc/dist/"));

  expect(dist(built(Object.fromEntries(windows)))).toEqual(dist(built()));
});

test("an unchanged build repeats its warnings without loading the compiler", () => {
  const box = project({ ".opc/flows/ship.yaml": flow("Fix issue #12") });
  const first = box.must("build").stdout;
  // Code that is loaded stays in the heap, and TypeScript alone does not fit in this one.
  const cramped = (...args) => box.exec(process.execPath, ["--max-old-space-size=16", OPC, ...args]);

  expect(first).toContain("Built .opc/dist/, with 1 warning.");
  expect(cramped("build").stdout).toBe(first.replace("Built .opc/dist/", ".opc/dist/ is up to date"));
});

test("build --check names what is stale, and build fixes it", () => {
  const box = built({ ".opc/flows/old.yaml": flow("Old.") });
  box.must("install", "claude");
  expect(box.json(["build", "--check"])).toMatchObject({ exit: 0, stale: [] });

  box.write(".opc/flows/ship.yaml", flow("Do it better."));
  rmSync(box.path(".opc/flows/old.yaml"));
  const before = filesOf(box);
  const { exit, stale } = box.json(["build", "--check"]);

  expect(exit).toBe(1);
  expect(stale).toEqual(expect.arrayContaining([".opc/dist/manifest.json", ".claude/workflows/opc-ship.js"]));
  expect(filesOf(box)).toEqual(before);
  expect(box.must("build").stdout).toContain("Refreshed what is installed for Claude Code.");
  expect(box.read(".claude/workflows/opc-ship.js")).toContain("Do it better.");
  expect(Object.keys(filesOf(box)).filter((path) => /\bold\./.test(path))).toEqual([]);
  expect(box.opc(["build", "--check"]).exit).toBe(0);
});

test.each([
  ["an edited output", ".opc/dist/manifest.json", "{}"],
  ["a record with a merge conflict", ".opc/dist/build.json", "<<<<<<< HEAD\n"],
  ["a file that is not built", ".opc/dist/workflows/stray.js", ""],
])("%s is built over", (_, path, text) => {
  const box = built();
  const sound = filesOf(box);
  box.write(path, text);

  expect(box.must("build").stdout).toContain("Built .opc/dist/");
  expect(filesOf(box)).toEqual(sound);
});

test("a failed build leaves the last one as it was", () => {
  const box = built();
  box.write(".opc/flows/ship.yaml", flow("Another prompt."));
  box.write(".opc/flows/bad.yaml", "steps:\n  - flow: nope\n");
  const before = filesOf(box);

  expect(box.opc(["build"])).toMatchObject({ exit: 2, stdout: expect.stringContaining("Nothing was built.") });
  expect(filesOf(box)).toEqual(before);
});

test("the full opc builds a stale project first, and the bundled runtime only warns", () => {
  const box = built();
  box.write(".opc/flows/ship.yaml", flow("Another prompt."));

  expect(box.exec(process.execPath, [".opc/dist/opc.mjs", "graph", "ship"]).stderr).toContain("The build is stale");
  expect(box.must("graph", "ship").stderr).toContain("Built .opc/dist/");
});
