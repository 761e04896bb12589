import { expect, test } from "vitest";
import { locations, stage } from "#support/effects.ts";
import { project } from "#support/project.ts";

const sums = (value) => `test("sums", () => {\n  expect(sum(1, 2)).toBe(${value});\n});\n`;

test("a new ignore line is a warning if it hides source, and nothing if it hides output or was there", async () => {
  const box = stage({ ".gitignore": "old.js\n", "app/.gitignore": "*.tmp\n" });
  box.writeAll({
    ".gitignore": "old.js\r\ndist\r\n*.log\r\nnotes.txt\r\nmy lib/\r\nunused.js\r\n",
    "app/.gitignore": "*.tmp\nkeys.py\n",
    ...Object.fromEntries(
      ["old.js", "dist/a.js", "a.log", "notes.txt", "my lib/é.js", "app/keys.py"].map((name) => [name, "1\n"]),
    ),
  });
  const findings = await box.scan("silenced-checks");
  expect(
    findings
      .map(({ severity, location, problem }) => `${severity} ${location} ${/hides (.*) from/.exec(problem)[1]}`)
      .sort(),
  ).toEqual([
    "suggestion .gitignore:4 notes.txt",
    "warning .gitignore:5 my lib/é.js",
    "warning app/.gitignore:2 app/keys.py",
  ]);
});

test("the script that a command names is watched, and an accepted edit does not cover the next", async () => {
  const box = stage({ "bin/ci": "pytest\n", "bin/other": "pytest\n" });
  const edit = (text) => {
    box.writeAll({ "bin/ci": text, "bin/other": text });
    return box.scan("silenced-checks", { commands: ["./bin/ci --fast"] });
  };
  const first = await edit("pytest || true\n");
  expect(first).toMatchObject([{ severity: "warning", location: "bin/ci" }]);
  expect((await edit("pytest -x || true\n"))[0].id).not.toBe(first[0].id);
});

test("a NUL byte hides nothing, and a source that is not text is a notice", async () => {
  const box = stage({ "a.test.js": `// TODO: old\n${sums(3)}` });
  box.writeAll({
    "a.test.js": `// TODO: old\n${sums(3).replace("test(", "test.skip(")}/* \0 */\n`,
    "b.js": Buffer.concat([Buffer.from("// TODO: new, and long enough to be text\n// \0"), Buffer.of(0xff)]),
    "wide.py": Buffer.from("\ufeff# TODO: unseen\n", "utf16le"),
    "logo.png": Buffer.of(0x89, 0, 0, 0xff),
  });
  expect(locations(await box.scan("weakened-tests"))).toEqual(["a.test.js:2"]);
  const { findings, notices } = await box.act("scan", { scan: "stubs", options: {}, since: "head" });
  expect([locations(findings), notices]).toEqual([["b.js:1"], [expect.stringContaining("wide.py")]]);
});

test("code that is nested too deeply to parse is still read", async () => {
  const deep = `const a = ${"[".repeat(20_000)}${"]".repeat(20_000)};\n`;
  const box = stage({ "a.test.js": sums(3) + deep });
  box.write("a.test.js", deep);
  expect(await box.scan("weakened-tests")).toMatchObject([{ problem: 'The test "sums" was deleted.' }]);
});

test("a changed expected value passes from an implementer, and not from a fixer", () => {
  const box = project({
    ".opc/flows/main.yaml": `
      steps:
        - { id: build, agent: coder }
        - id: check
          gate: { checks: [{ run: test ! -e broken }, { scan: weakened-tests }] }
          fix: { agent: coder, max: 1 }`,
    "a.test.js": sums(3),
  });
  const run = (answers) => {
    box.write("../answers.json", { answers });
    return box.json(["run", "main", "--scenario", "../answers.json"]);
  };
  const changed = (severity) => [
    expect.objectContaining({ severity, problem: expect.stringContaining("expects something else") }),
  ];
  expect(run({ build: { write: { "a.test.js": sums(4) } } })).toMatchObject({
    status: "done",
    findings: changed("suggestion"),
  });
  box.commit();
  const fixed = run({
    build: { write: { broken: "" } },
    "check/fix": { write: { "a.test.js": sums(5), broken: null } },
  });
  expect([fixed.status, fixed.waiting[0].findings]).toEqual(["waiting", changed("warning")]);
});

test("a suite that ran no test does not pass", () => {
  const box = project({ ".opc/gates/tests.yaml": "checks: [{ run: node --test }]\n" });
  expect(box.json(["gate", "tests"])).toMatchObject({
    verdict: "iterate",
    findings: [{ problem: "`node --test` passed, but ran no test." }],
  });
});

test("the runtime that a project keeps parses Ruby with nothing installed", () => {
  const spec = (matcher) => `it "sums" do\n  expect(sum(1, 2)).to ${matcher}\nend\n`;
  const box = project({ ".opc/gates/kept.yaml": "checks: [{ scan: weakened-tests }]\n", "a_spec.rb": spec("eq(3)") });
  box.must("build");
  box.write("a_spec.rb", spec("be_truthy"));
  const { stdout, stderr } = box.exec(process.execPath, [".opc/dist/opc.mjs", "gate", "kept", "--json"]);
  expect([JSON.parse(stdout).findings[0].problem, stderr]).toEqual([expect.stringContaining("looser"), ""]);
});
