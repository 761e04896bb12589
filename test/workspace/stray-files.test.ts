import { chmodSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { stage } from "#support/effects.ts";
import { builtProject } from "#support/project.ts";
import { OPC } from "#support/sandbox.ts";
import { ON_WINDOWS } from "#support/system.ts";
import { uncheckedInCommit } from "#workspace/evidence/commit.ts";

const isRoot = process.getuid?.() === 0;

test("a sandbox's placeholders are in no snapshot or commit, and other empty files are", async () => {
  const box = stage({ "a.txt": "a\n" });
  const before = await box.snapshot();
  for (const name of [".bashrc", "HEAD", "src/.gitconfig"]) box.write(name, "", 0o444);
  box.write(".codex", "");
  expect([await box.snapshot(), await uncheckedInCommit(box.root)]).toEqual([before, []]);
  box.writeAll({ "src/__init__.py": "", ".mcp.json": "{}\n" });
  expect(await box.changed()).toEqual(["added .mcp.json", "added src/__init__.py"]);
});

// Only root may make a device.
test.runIf(isRoot)("a tracked file that a device masks is unchanged, is copied, and is left alone", async () => {
  const box = stage({ ".mcp.json": "{}\n", "a.txt": "a\n" });
  const before = await box.snapshot();
  rmSync(box.path(".mcp.json"));
  expect(box.exec("mknod", [".mcp.json", "c", "1", "3"]).exit).toBe(0);
  const start = await box.act("snapshot", { checkpointFor: "restore" });
  expect([start.snapshot, await uncheckedInCommit(box.root)]).toEqual([before, []]);
  expect(box.read(`${(await box.act("worktree")).worktree}/.mcp.json`)).toBe("{}\n");
  box.write("a.txt", "edited\n");
  await box.act("restore", start);
  expect([box.read("a.txt"), box.exec("test", ["-c", ".mcp.json"]).exit]).toEqual(["a\n", 0]);
});

// A mode cannot keep a file from its owner on Windows.
test.skipIf(ON_WINDOWS)(
  "what the user cannot read is a notice in a gate, and refuses a step that may be undone",
  () => {
    const box = builtProject({
      ".opc/gates/g.yaml": { checks: [{ scan: "secrets" }, { run: "true" }] },
      ".opc/flows/f.yaml": { steps: [{ run: "touch began", isolate: "restore" }] },
    });
    box.writeAll({ "dump.sql": "x\n", "volume/data": "x\n", "notes.txt": "edited\n" });
    for (const name of ["dump.sql", "volume"]) chmodSync(box.path(name), 0);
    // Root reads everything, until it gives that up.
    const [program, ...args] = [
      ...(isRoot ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : []),
      process.execPath,
      OPC,
    ];
    const opc = (...words) => JSON.parse(box.exec(program, [...args, ...words, "--json"]).stdout);
    const gate = opc("gate", "g");
    const run = opc("run", "f");
    chmodSync(box.path("volume"), 0o755);

    expect(gate).toMatchObject({ verdict: "pass", notices: [expect.stringContaining("dump.sql, volume/")] });
    expect([run.waiting[0].reason, box.exists("began")]).toEqual([
      expect.stringMatching(/not started.*dump\.sql/),
      false,
    ]);
  },
);
