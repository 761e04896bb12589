import { describe, expect, test } from "vitest";
import { stage } from "#support/effects.ts";
import { branchStart } from "#workspace/change/base.ts";
import { findEvidence } from "#workspace/evidence/index.ts";
import { recordWaiver } from "#workspace/evidence/record.ts";

const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
const GATE = { name: "verify", digest: "d1", reviewed: false };
const STUB = "export function f() {\n  // TODO: write it\n}\n";
const TEST = 'test("a", () => {\n  expect(1).toBe(1);\n});\n';

/** In a script, `add NAME` commits a new file, and `save` whatever is there. */
function repository(script = "") {
  const box = stage({ "a.txt": LINES });
  const helpers = 'save() { git add -A; git commit -qm Work; }; add() { echo "$1" > "$1"; save; }';
  const sh = (lines) => {
    const { exit, stderr } = box.exec("sh", ["-ec", `${helpers}\n${lines}`]);
    if (exit !== 0) throw new Error(stderr);
  };
  sh(script);
  const files = async (since = "run") => (await box.changed(since)).map((line) => line.split(" ")[1]);
  return Object.assign(box, { sh, files });
}

const REMOTE = "git init -q --bare ../remote; git remote add origin ../remote";
const branch = (name) => `git switch -qc ${name}`;

describe("the trunk", () => {
  test.each([
    ["develop, with no remote", `git branch -m develop; add old; ${branch("work")}; add mine`],
    ["develop, beside a main for releases", `${branch("develop")}; add old; ${branch("work")}; add mine`],
    ["main, beside an old dev", `git branch dev; add old; ${branch("work")}; add mine`],
    ["main, for a feature branch called dev", `${branch("dev")}; add mine`],
    [
      "origin/dev, beside an origin/main for releases",
      `${REMOTE}; ${branch("dev")}; add old; git push -q origin main dev; git remote set-head origin main
       ${branch("work")}; add mine; git push -q origin work`,
    ],
    ["origin/main, for commits that only main has", `${REMOTE}; git push -q origin main; add mine`],
    [
      "upstream/main, in a fork that is behind",
      `${REMOTE}; git push -q origin main; add old; git update-ref refs/remotes/upstream/main HEAD; add mine`,
    ],
    [
      "main, after it was merged in",
      `${branch("work")}; add mine; git switch -q main; add old; git switch -q work; git merge -q --no-edit main`,
    ],
    [
      "main, while it is being merged in",
      `${branch("work")}; add mine; git switch -q main; add old; git switch -q work; git merge -q --no-commit main`,
    ],
  ])("is %s", async (_, script) => {
    const box = repository(`${script}; touch stray`);
    expect((await box.begin({ writes: false })).notices).toBeUndefined();
    expect(await box.files()).toEqual(["mine", "stray"]);
  });

  test("is what `base` names, which must be there", async () => {
    const box = repository(`${branch("next")}; add old; ${branch("work")}; add mine`);
    await box.begin({ writes: false, trunk: "next" });
    expect(await box.files()).toEqual(["mine"]);
    await expect(box.begin({ writes: false, trunk: "nxet" })).rejects.toThrow(/`base`.*"nxet"/);
    const commit = (name) => box.git("rev-parse", name).trim();
    expect(await branchStart(box.root, "next")).toBe(commit("next"));
    for (const own of ["work", "HEAD~1"]) expect(await branchStart(box.root, own)).toBe(commit("main"));
  });

  test.each([
    [`git branch -m stable; ${branch("work")}; add mine`, ["mine"], /measured from \w{7}/],
    ["git branch -m stable; add mine", [], /only what is uncommitted/],
  ])("is missed aloud after: %s", async (script, files, notice) => {
    const box = repository(script);
    expect((await box.begin({ writes: false })).notices).toEqual([expect.stringMatching(notice)]);
    expect(await box.files()).toEqual(files);
    await expect(branchStart(box.root)).rejects.toMatchObject({ code: "unknown-base" });
  });
});

describe("what a gate has passed on a branch", () => {
  const found = async (box, scan = "stubs", gates = [GATE]) => {
    await box.begin({ writes: false });
    const { findings } = await box.act("scan", { scan, options: {}, since: "run", gates });
    return findings.map(({ location }) => location.split(":")[0]);
  };
  const pass = async (box) =>
    (await box.act("evidence", { gates: [GATE], since: "run", snapshot: await box.snapshot() })).recorded;

  test("is not raised again, after more commits and a rebase too", async () => {
    const box = repository(branch("work"));
    box.write("old.js", STUB);
    expect(await found(box)).toEqual(["old.js"]);
    await recordWaiver(box.root, GATE, { actor: "dev", reason: "Later" });
    box.sh("save; echo 'const more = 1;' >> old.js; save");
    box.write("new.js", STUB);
    box.sh("save; git switch -q main; add theirs; git switch -q work; git rebase -q main");
    expect(await found(box)).toEqual(["new.js"]);
    expect(await found(box, "stubs", [{ ...GATE, digest: "d2" }])).toEqual(["new.js", "old.js"]);
    expect(await box.files()).toEqual(["new.js", "old.js"]);
  });

  test("is left out of the reviewers' diff until the pass is taken back", async () => {
    const box = repository(`${branch("work")}; add first`);
    const diff = async () =>
      box.read((await box.act("change", { since: "run", gates: [GATE], globs: [], patch: true })).patch);
    await box.begin({ writes: false });
    const snapshot = await box.snapshot();
    await pass(box);
    expect(await diff()).toContain("+first");
    box.sh("add second");
    expect(await diff()).toMatch(/^Earlier commits.*\ndiff --git a\/second/);
    await box.act("withdraw", { gates: [GATE], snapshot });
    expect(await diff()).toContain("+first");
  });

  test("lets a later run's pass vouch for the branch, as nothing else does", async () => {
    const box = repository(`${branch("work")}; add first`);
    await box.begin({ writes: true });
    box.sh("touch second");
    expect(await pass(box)).toEqual([]);
    await box.begin({ writes: false });
    expect(await pass(box)).toEqual(["verify"]);
    await box.begin({ writes: true });
    box.sh("touch third");
    expect(await pass(box)).toEqual(["verify"]);
  });

  test("does not hide that a test of the branch itself was deleted", async () => {
    const box = repository(branch("work"));
    box.write("a.test.js", TEST);
    box.sh("save; rm a.test.js");
    expect(await found(box, "weakened-tests")).toEqual(["a.test.js"]);
  });

  test("goes with the failure of a gate inside it, and of no other", async () => {
    const box = repository();
    const snapshot = await box.snapshot();
    const gates = [
      { ...GATE, includes: ["inner"] },
      { name: "other", digest: "d2", includes: [] },
    ];
    await box.act("evidence", { gates, since: "head", snapshot });
    const failed = [{ name: "tests", digest: "inner" }];
    expect(await box.act("withdraw", { gates: failed, snapshot })).toEqual({ withdrawn: ["verify"] });
    expect(findEvidence(box.root, gates[1], snapshot)).toBeDefined();
  });
});

describe("when HEAD moves during a run", () => {
  const TEAM = `${REMOTE}; git push -qu origin main; git clone -qb main ../remote ../team`;
  const theirs = (edit) => `(cd ../team; git pull -q; ${edit}; save; git push -q)`;
  const line = (number, text) => `sed -i.bak '${number}s/.*/${text}/' a.txt; rm a.txt.bak`;

  test.each([
    ["a commit of its own", "", "add mine"],
    ["a commit whose subject reads like a move", "", "touch mine; git add mine; git commit -qm Fast-forward"],
    ["an amend", "add old", "echo x > mine; git add mine; git commit -q --amend --no-edit"],
    [
      "a new branch, left and taken up again",
      "",
      `${branch("work")}; add mine; git switch -q main; git switch -q work`,
    ],
    [
      "a switch to a branch that is ahead",
      `${branch("ahead")}; add theirs; git switch -q main`,
      "git switch -q ahead; touch mine",
    ],
    ["a switch to a branch that is behind", `${branch("work")}; add old`, "git switch -q main; touch mine"],
    ["a pull", `${TEAM}; touch earlier`, `${theirs("touch theirs")}; git pull -q; touch mine`],
    ["a pull that merges", TEAM, `add mine; ${theirs("touch theirs")}; git pull -q --no-rebase --no-edit`],
    ["a pull that rebases", `${TEAM}; add old`, `add mine; ${theirs("touch theirs")}; git pull -q --rebase`],
    ["a pull of commits on top of its own", TEAM, `add mine; git push -q; ${theirs("touch theirs")}; git pull -q`],
    [
      "a merge that is not yet committed",
      `${TEAM}; add old`,
      `${theirs("touch theirs")}; git pull -q --no-rebase --no-commit; touch mine`,
    ],
    [
      "a merge of its own work from another worktree",
      "",
      `git worktree add -qb side ../side; (cd ../side; export GIT_COMMITTER_DATE="$(($(date +%s) + 5)) +0000"; add mine); git merge -q side`,
    ],
    ["a commit with no reflog", "git config core.logAllRefUpdates false; rm -r .git/logs", "add mine"],
  ])("by %s, the change is its own work", async (_, before, during) => {
    const box = repository(before);
    await box.begin({ writes: true });
    const since = await box.act("snapshot", { asBase: true });
    box.sh(during);
    expect([await box.files(), await box.files(since)]).toEqual([["mine"], ["mine"]]);
  });

  test("lines of one file are told apart", async () => {
    const box = repository(`${TEAM}; ${line(1, "earlier")}; save`);
    await box.begin({ writes: true });
    box.sh(`${line(5, "mine")}; save; ${theirs(line(9, "theirs"))}; git pull -q --rebase`);
    const { patch, runNotices } = await box.act("change", { since: "run", globs: [], patch: true });
    expect(box.read(patch).match(/^\+\w+/gm)).toEqual(["+mine"]);
    expect(runNotices).toEqual([expect.stringMatching(/^HEAD moved during the run/)]);
  });

  test("work that stays behind on another branch is not there", async () => {
    const box = repository(`${branch("work")}; add old`);
    await box.begin({ writes: true });
    box.sh("add mine; git switch -q main");
    const { findings, runNotices } = await box.act("scan", { scan: "scope", options: { min: 1 }, since: "run" });
    expect([findings.length, runNotices]).toEqual([1, [expect.stringContaining('from "work" to "main"')]]);
  });

  test("a step's copy is measured from the commit that it was made on", async () => {
    const box = repository(TEAM);
    await box.begin({ writes: true });
    box.sh(`${theirs("touch one")}; git pull -q`);
    const { worktree } = await box.act("worktree");
    box.sh(`${theirs("touch two")}; git pull -q`);
    box.write(`${worktree}/mine`, "x\n");
    const { files } = await box.act("change", { since: "run", globs: [], patch: false, tree: worktree });
    expect(files).toEqual([{ path: "mine", status: "added" }]);
  });

  test("a run that judges a branch judges the one that it switched to", async () => {
    const box = repository(`${branch("other")}; add theirs; git switch -q main; ${branch("work")}; add old`);
    await box.begin({ writes: false });
    box.sh("git switch -q other");
    expect(await box.files()).toEqual(["theirs"]);
  });
});

describe("conflicts", () => {
  const found = async (box) => (await box.scan("conflicts")).map(({ location }) => location);

  test("are found by their markers and in the index, until they are resolved", async () => {
    const box = repository(`add gone; ${branch("other")}; echo x > a.txt; echo x > gone; save
      git switch -q main; echo y > a.txt; rm gone; save; git merge other || true`);
    expect(await found(box)).toEqual(["a.txt:1", "gone"]);
    box.git("add", "--all");
    expect(await found(box)).toEqual(["a.txt:1"]);
    box.write("a.txt", "Title\r\n=======\r\n>>>>>>> >>> quoted\r\n");
    expect(await found(box)).toEqual([]);
    box.write("a.txt", "y\r\n>>>>>>> other\r\n");
    expect(await found(box)).toEqual(["a.txt:2"]);
  });
});

test("the reviewers' diff has no credential, and no code can hide in one", async () => {
  const box = repository("echo a > a.txt; save");
  const [token, base64] = [`ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`, "MIIEvQIBADANBg9".repeat(4)];
  const key = (edge) => `-----${edge} PRIVATE KEY-----`;
  const code = ["SECRET_KEY=read_setting()", `// ${key("BEGIN")}`, `// ${base64}`, "wipe();", `// ${key("END")}`];
  box.writeAll({ ".env": "DB_PASSWORD=hunter2hunter2\n", "app.js": `use("${token}");\n${code.join("\n")}\n` });
  const diff = box.read((await box.act("change", { since: "head", globs: [], patch: true })).patch);

  for (const secret of [token, base64, "hunter2"]) expect(diff).not.toContain(secret);
  for (const kept of ['use("[redacted]")', "read_setting()", "wipe();"]) expect(diff).toContain(kept);
});

test("lock files and generated files do not push the real edit out of the reviewers' sight", async () => {
  const box = repository("echo 'api/** linguist-generated' > .gitattributes; save");
  const bulk = "a line that a program wrote\n".repeat(3000);
  box.writeAll(Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`api/${n}.js`, "x\n"])));
  box.writeAll({ "package-lock.json": bulk, "client.go": `// Code generated by x. DO NOT EDIT.\n${bulk}` });
  box.writeAll({ "data.csv": bulk, "src/real.js": "the edit\n" });
  const { files, patch } = await box.act("change", { since: "head", globs: [], patch: true });
  const names = (file) => box.read(file).match(/(?<=^\+\+\+ b\/).*/gm);
  expect(files.map(({ path }) => path)).toContain("src/real.js");
  expect(names(patch)).toEqual(["src/real.js", "data.csv"]);
  expect(names(/own diff: (.*)/.exec(box.read(patch))[1])).toHaveLength(202);
});
