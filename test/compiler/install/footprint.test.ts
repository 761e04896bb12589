import { statSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ALL_HOSTS, HOST_IDS } from "#protocol/hosts.ts";
import { folder, project } from "#support/project.ts";
import { OPC, Sandbox } from "#support/sandbox.ts";

const FLOW = "steps:\n  - run: echo first\n";
const GATE = { checks: [{ run: "echo checked" }] };
const POLICY = { rules: [{ id: "checked", command: "git push", require: "quick" }] };

const tracked = (box) => box.git("ls-files").trim().split("\n");
const bytesOf = (box, files) => files.reduce((sum, file) => sum + statSync(box.path(file)).size, 0);
const bundled = (box, ...args) => box.exec(process.execPath, [".opc/dist/opc.mjs", ...args]);
const hook = (box, name, payload) =>
  box.exec("sh", [`.claude/opc/${name}.sh`, "claude"], { input: JSON.stringify({ cwd: box.root, ...payload }) }).stdout;
const shell = (box, command) => hook(box, "guard", { tool_name: "Bash", tool_input: { command } });
const launch = (box) => hook(box, "bridge", { session_id: "s", tool_name: "Workflow", tool_input: { name: "opc-a" } });

function cloneOf(origin) {
  const clone = folder({}, { git: false });
  clone.git("clone", "--quiet", origin.root, ".");
  return clone;
}

describe("with vendor: false", () => {
  let origin: Sandbox;
  let adopted: string[];
  beforeAll(() => {
    origin = new Sandbox({ "package.json": { scripts: { test: "true" } }, ".gitignore": "dist\n" });
    origin.must("init");
    origin.must("install");
    origin.commit();
    adopted = tracked(origin).filter((path) => path.includes("/"));
    origin.writeAll({ ".opc/flows/a.yaml": FLOW, ".opc/gates/quick.yaml": GATE, ".opc/policies/team.yaml": POLICY });
    origin.write(".opc/opc.yaml", origin.read(".opc/opc.yaml").replace("[claude]", `[${HOST_IDS}]`));
    origin.must("install");
    origin.commit();
  });
  afterAll(() => origin.remove());

  test("adoption is small, and so is each further host", () => {
    // Three files are left for the settings of linters.
    expect(adopted.length).toBeLessThanOrEqual(17);
    expect(bytesOf(origin, adopted)).toBeLessThan(350_000);
    for (const host of ALL_HOSTS) {
      const files = tracked(origin).filter((path) => path.startsWith(`${host.folder}/`));
      expect(files.length).toBeLessThanOrEqual(12);
      expect(bytesOf(origin, files)).toBeLessThan(300_000);
    }
  });

  test("what OpenCode installs beside opc's plugin is no change", () => {
    const clone = cloneOf(origin);
    clone.writeAll({ ".opencode/package.json": {}, ".opencode/package-lock.json": {}, ".opencode/node_modules/a": "" });
    expect(clone.git("status", "--porcelain")).toBe("");
  });

  test("in a clone with only Node, the policies hold and what needs a build says how to get one", () => {
    const clone = cloneOf(origin);
    clone.write("package.json", "<<<<<<< a conflict");

    expect(shell(clone, "git push --force")).toContain("no-force-push");
    expect(shell(clone, "git status")).toBe("");
    expect(shell(clone, "git push")).toMatch(/"deny".*gate quick.*opc build.*opc-flows/);
    expect(launch(clone)).toMatch(/"deny".*opc build.*opc-flows/);
    expect(clone.git("status", "--porcelain")).toBe(" M package.json\n");
  });

  test("with the package, a clone checks out, builds on demand, and commits nothing more for a flow or role", () => {
    const clone = cloneOf(origin);
    expect(clone.json(["build", "--check"])).toMatchObject({ exit: 0, stale: [] });

    clone.writeAll({
      ".opc/flows/a.yaml": `${FLOW}  - run: echo more\n`,
      ".opc/flows/b.yaml": "steps:\n  - agent: new\n",
    });
    clone.write(".opc/roles/new.yaml", "description: New.\ninstructions: Look.\n");
    expect(clone.json(["run", "a"]).status).toBe("done");

    expect(launch(clone)).toContain('"seal"');
    expect(clone.exists(".codex/agents/opc-new.toml")).toBe(true);
    expect(clone.git("status", "--porcelain")).toBe(" M .opc/flows/a.yaml\n?? .opc/flows/b.yaml\n?? .opc/roles/\n");

    clone.write(".opc/gates/quick.yaml", { checks: [{ run: "false" }] });
    expect(bundled(clone, "gate", "quick")).toMatchObject({ exit: 2, stderr: expect.stringContaining("opc-flows") });
    clone.write("../bin/opc", `#!/bin/sh\nexec node "${OPC}" "$@"\n`, 0o755);
    expect(bundled(clone, "gate", "quick").exit).toBe(1);

    clone.must("uninstall");
    expect([".claude", ".cursor", ".codex"].filter((name) => clone.exists(name))).toEqual([]);
  });

  test("a formatter's rewrite is no edit, but changed words and mangled front matter are noticed", () => {
    const clone = cloneOf(origin);
    const rewrite = (path, from, to) => clone.write(path, clone.read(path).replaceAll(from, to));
    rewrite(".claude/skills/opc/SKILL.md", /^- /gm, "*   ");
    rewrite(".claude/opc/guard.sh", /^ {2}/gm, "\t");
    rewrite(".codex/skills/opc/SKILL.md", "work/*.json", "work/_.json");
    rewrite(".cursor/opc/stop.sh", "exit 0", "exit 1");

    expect(clone.json(["build", "--check"])).toMatchObject({
      stale: [".codex/skills/opc/SKILL.md"],
      problems: [expect.stringContaining(".cursor/opc/stop.sh was edited")],
    });
    clone.must("uninstall", "claude");
    expect(clone.exists(".claude")).toBe(false);
  });
});

describe("with vendor: true", () => {
  const FILES = { ".opc/opc.yaml": "version: 1\nhosts: [claude]\n", ".opc/flows/a.yaml": FLOW };

  test("each thing is committed once, whatever .gitignore says of dist, and a clone needs only Node", () => {
    const origin = project({ ...FILES, ".gitignore": "dist/\n*.mjs\n" });
    expect(origin.must("install").stderr).not.toContain("warning");
    origin.commit();
    const large = tracked(origin).filter((path) => bytesOf(origin, [path]) > 1000);
    expect(new Set(large.map((path) => origin.read(path))).size).toBe(large.length);

    const clone = cloneOf(origin);
    expect(bundled(clone, "run", "a")).toMatchObject({ exit: 0 });
    expect(launch(clone)).toContain('"seal"');
    expect(clone.json(["build", "--check"])).toMatchObject({ exit: 0, stale: [] });

    clone.write(".opc/dist/opc.mjs", `${clone.read(".opc/dist/opc.mjs")}\n// edited\n`);
    expect(launch(clone)).toContain("is not the one that was installed");
  });

  test("turning it off gives the command that takes the build out of git, and turning it on brings it back", () => {
    const box = project(FILES);
    box.must("install");
    box.commit();
    const vendored = tracked(box);

    box.write(".opc/opc.yaml", `${FILES[".opc/opc.yaml"]}vendor: false\n`);
    const [, command] = /Run: (git rm .*)/.exec(box.must("build").stderr);
    expect(box.exec("sh", ["-c", command]).exit).toBe(0);
    box.commit();
    expect(tracked(box).filter((path) => /dist|agents|workflows/.test(path))).toEqual([]);

    box.write(".opc/opc.yaml", FILES[".opc/opc.yaml"]);
    expect(box.must("build").stderr).toBe("");
    box.commit();
    expect(tracked(box)).toEqual(vendored);
  });
});

test("the .gitignore that OpenCode writes hides itself, and the advice is to take that line out", () => {
  const box = project({ ".opc/opc.yaml": "version: 1\nhosts: [opencode]\nvendor: false\n" });
  box.write(".opencode/.gitignore", "node_modules\n.gitignore");
  expect(box.must("install").stderr).toMatch(/\.opencode\/\.gitignore\. Remove that line, or make an exception/);
});

test.each([".gitignore", ".git/info/exclude", "../.config/git/ignore"])("files that %s hides are named", (file) => {
  const box = project({ ".opc/opc.yaml": "version: 1\nhosts: [claude]\nvendor: false\n" });
  box.write(file, "# Ours\n.claude\n");

  box.writeAll({ ".claude/notes.md": "Mine.\n", ".claude/skills/mine/SKILL.md": "Mine.\n" });

  const [, lines] = /`\.claude` at .*:2 makes git ignore 12 files.*\n([\s\S]*)/.exec(box.must("install").stderr);

  box.write(".gitignore", (file === ".gitignore" ? box.read(file) : "") + lines);
  box.commit();
  expect(tracked(box).filter((path) => path.startsWith(".claude/"))).toHaveLength(12);
  expect(box.must("install").stderr).toBe("");
});
