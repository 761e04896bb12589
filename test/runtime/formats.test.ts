import { readdirSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { removeOldCaches } from "#compiler/bundle/load-cached.ts";
import { readInstalled } from "#hooks/bridge/installed.ts";
import { findLaunch } from "#hooks/bridge/launches.ts";
import { readChat } from "#hooks/chats.ts";
import { readDenials } from "#hooks/denials.ts";
import { readInstalledRules } from "#hooks/installed.ts";
import { INSTALLED_WORKFLOWS } from "#protocol/bridge.ts";
import { readClaims } from "#runtime/claims/store.ts";
import { readSummaries } from "#runtime/runs/summary.ts";
import { builtProject, folder } from "#support/project.ts";
import { refuseNewerScript } from "#system/formats.ts";

const REFUSAL = /newer opc \(\w+ format 99; this one reads \d+\)\. Upgrade the opc-flows package/;

test.each([
  [".opc/runs/.claims/a.json", readClaims],
  [".opc/runs/r/summary.json", readSummaries],
  [".opc/runs/.chats/c.json", (root) => readChat(root, "c")],
  [".opc/runs/.denials.jsonl", readDenials],
  [".opc/runs/.launches/r.json", (root) => findLaunch(root, "r", "s")],
  [INSTALLED_WORKFLOWS, (root) => readInstalled(root, "a")],
  ["rules", readInstalledRules],
])("%s of a newer format is refused", (path, read) => {
  const box = folder({ [path]: '{ "format": 99 }\n' }, { git: false });

  expect(() => read(box.root)).toThrow(REFUSAL);
});

test("a script's format is that of its meta, whatever its texts say", () => {
  expect(() => refuseNewerScript('export const meta = { name: "a", format: 99 };\n', "It")).toThrow(REFUSAL);
  const described =
    'export const meta = {\n  description: "format: 99 \\" };",\n  format: 1,\n};\nx({ format: 99 });\n';
  expect(() => refuseNewerScript(described, "It")).not.toThrow();
});

test("a newer script opens no run, and newer evidence is not passed over", () => {
  const box = builtProject({
    ".opc/flows/a.yaml": "steps:\n  - run: touch ran\n",
    ".opc/gates/g.yaml": "checks:\n  - run: echo fine\n",
    ".opc/policies/p.yaml": { rules: [{ id: "r", command: "git push", require: "g" }] },
  });
  const makeNewer = (path) => box.write(path, box.read(path).replace(/(\bformat"?: ?)\d+/, "$199"));
  box.must("gate", "g");
  const evidence = readdirSync(box.path(".opc/runs/.evidence"), { recursive: true }).find((path) =>
    /\.json$/.test(path),
  );
  makeNewer(`.opc/runs/.evidence/${evidence}`);
  const guard = box.opc(["guard", "git push"]);
  expect(guard.exit).not.toBe(0);
  expect(guard.stdout + guard.stderr).toMatch(REFUSAL);

  makeNewer(".opc/dist/workflows/a.js");
  const runs = readdirSync(box.path(".opc/runs"));
  expect(box.exec(process.execPath, [".opc/dist/opc.mjs", "run", "a"]).stderr).toMatch(REFUSAL);
  expect(readdirSync(box.path(".opc/runs"))).toEqual(runs);
  expect(box.exists("ran")).toBe(false);
});

test("only the two newest code caches of a file are kept", () => {
  const names = ["a.cjs", "a.cjs.1.cache", "b.cjs.1.cache", "a.cjs.2.cache", "a.cjs.3.cache"];
  const box = folder(Object.fromEntries(names.map((name) => [name, ""])), { git: false });
  for (const [age, name] of names.entries()) utimesSync(box.path(name), 1000 + age, 1000 + age);

  removeOldCaches(box.path("a.cjs"));

  expect(readdirSync(box.root).sort()).toEqual(["a.cjs", "a.cjs.2.cache", "a.cjs.3.cache", "b.cjs.1.cache"]);
});
