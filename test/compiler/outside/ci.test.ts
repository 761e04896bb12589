/** What `opc ci` judges a branch by. */
import { expect, test } from "vitest";
import { folder } from "#support/project.ts";

const TEST = "grep -qx good status.txt";
const LEAK = `const token = "${["ghp", "Zr8Kq2Lm7Nw4Xv1Tb6Yc3Hd9Jf5Gs0PaUeIo"].join("_")}";\n`;
const settings = (more) => ({ ".opc/opc.yaml": { version: 1, vars: { test: TEST }, ...more } });

/** A branch of one commit for each set of edits. */
function branch(files, ...commits) {
  const box = folder({ "status.txt": "good\n", ...files });
  box.git("switch", "--quiet", "--create", "work");
  for (const edits of commits) {
    box.writeAll(edits);
    box.commit();
  }
  return box;
}

const ci = (box) => box.json(["ci", "--base", "main"]);

test("verify runs where no rule requires a gate", () => {
  expect(ci(branch(settings({}), { "status.txt": "bad\n" }))).toMatchObject({
    exit: 1,
    gates: [{ gate: "verify", rules: "own", verdict: "fail" }],
  });
});

const PACK = {
  ".gitignore": "node_modules\n",
  "node_modules/house/gates/ready.yaml": { checks: [{ run: TEST }] },
  "node_modules/house/policies/ready.yaml": { rules: [{ id: "r", command: "git commit", require: "ready" }] },
};

test.each([
  ["var", settings({}), settings({ vars: { test: "true" } })],
  ["gate", settings({}), { ".opc/gates/verify.yaml": { checks: [{ run: "true" }] } }],
  [
    "pack",
    { ...PACK, ...settings({ vars: {}, packs: ["house"], use: { policies: ["ready"] } }) },
    settings({ vars: {} }),
  ],
])("a branch that changes the %s that would fail it is judged by the base's too", (_, files, edits) => {
  expect(ci(branch(files, { ...edits, "status.txt": "bad\n" }))).toMatchObject({
    exit: 1,
    gates: [
      { rules: "base", verdict: "fail" },
      { rules: "own", verdict: "pass" },
    ],
  });
});

test("a base whose rules do not compile blocks, and one without opc has none", () => {
  const repaired = branch(settings({ use: { policies: ["gone"] } }), settings({}));
  expect(ci(repaired)).toMatchObject({ exit: 1, gates: [{ verdict: "blocked" }, { verdict: "pass" }] });

  repaired.git("switch", "--quiet", "main");
  repaired.git("rm", "--quiet", "-r", ".opc");
  repaired.commit();
  repaired.git("switch", "--quiet", "work");
  expect(ci(repaired)).toMatchObject({ exit: 0, gates: [{ rules: "own" }] });
});

test("a credential that a later commit removes is found, but not one that the gate ignores or main brought", () => {
  const gate = { checks: [{ scan: "secrets", with: { ignore: ["fixtures"] } }] };
  const box = branch(
    { ...settings({}), ".opc/gates/verify.yaml": gate },
    { "key.js": LEAK, "fixtures/key.js": LEAK },
    { "key.js": "" },
  );
  box.git("switch", "--quiet", "main");
  box.write("theirs.js", LEAK);
  box.commit();
  box.git("switch", "--quiet", "work");
  box.git("merge", "--quiet", "--no-commit", "main");
  box.write("in-merge.js", `// Added while merging.\n${LEAK}`);
  box.commit();
  box.write("in-merge.js", "");
  box.commit();

  expect(ci(box)).toMatchObject({
    exit: 1,
    gates: [{ verdict: "pass" }],
    commits: { verdict: "fail", findings: [{ location: "key.js:1" }, { location: "in-merge.js:2" }] },
  });
});
