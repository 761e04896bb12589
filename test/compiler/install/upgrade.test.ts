import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { filesOf, folder } from "#support/project.ts";

// Never regenerate this file. It is a project that opc 0.1.0 built and installed for two hosts, with an unfinished
// run. The long generated files are shortened, and the records hold the hashes of the short texts.
const STORED = JSON.parse(readFileSync(new URL("stored/project-0.1.0.json", import.meta.url), "utf8"));
const PUSH = JSON.stringify({ tool_name: "Bash", tool_input: { command: "git push --force" } });

function released() {
  const objects = Object.entries(STORED.base64).map(([path, text]) => [path, Buffer.from(text, "base64")]);
  return folder({ ...STORED.text, ...Object.fromEntries(objects) });
}

test("a project of 0.1.0 upgrades with `opc build` alone, and its run goes on", () => {
  const box = released();

  expect(box.must("build").stderr).not.toContain("left alone");

  expect(box.json(["build", "--check"])).toMatchObject({ exit: 0, stale: [], problems: [] });
  const files = Object.entries(filesOf(box)).filter(([, hash]) => hash !== "folder");
  expect(files.filter(([path]) => box.read(path).startsWith("shortened"))).toEqual([]);
  expect(box.exists(".opc/dist/hosts")).toBe(false);
  for (const host of ["claude", "codex"]) {
    expect(box.exec("sh", [`.${host}/opc/guard.sh`, host], { input: PUSH }).stdout).toContain("no-force-push");
  }

  const bundled = (args, options?) => box.exec(process.execPath, [".opc/dist/opc.mjs", ...args, "--json"], options);
  const { work } = JSON.parse(bundled(["next"]).stdout);
  box.write("a.txt", "done\n");
  const { stdout } = bundled(["submit", work[0].ticket], { input: '{ "summary": "Wrote it." }' });
  expect(JSON.parse(stdout)).toMatchObject({ status: "done" });
});

test.each([false, true])("it is uninstalled without litter (upgraded: %s)", (upgraded) => {
  const box = released();
  if (upgraded) box.must("build");

  box.must("uninstall");

  expect(readdirSync(box.path(".claude"))).toEqual(["settings.json"]);
  expect(box.read(".claude/settings.json")).toBe('{\n  "model": "opus"\n}\n');
  expect(box.exists(".codex")).toBe(false);
});
