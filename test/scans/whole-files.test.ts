import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { locations, stage } from "#support/effects.ts";
import { registry } from "./registry.ts";

const attempt = (box, scan, options) => box.act("scan", { scan, options, since: "head" });

describe("search", () => {
  const rules = [{ pattern: "^danger", message: "No." }];

  test("reads the project's unchanged files too, but not those that git ignores", async () => {
    const box = stage({ "a b.md": "\uFEFFfine\r\nDanger\r\ndanger\r\n", "c.txt": "danger", ".gitignore": "out\n" });
    box.writeAll({ "out/d.md": "danger", "e.md": "no danger" });

    const found = await box.scan("search", { rules, ignore: ["*.txt"] });

    expect(found).toMatchObject([{ severity: "critical", location: "a b.md:2", problem: 'No. Found: "Danger".' }]);
  });

  test("in a folder, reads binary files and UTF-16, and reports a link without following it", async () => {
    const box = stage({ "../outside.txt": "danger", "../it/zero.sh": "\0\ndanger\u202e", "../it/.git/x": "danger" });
    box.write("../it/wide.ps1", [..."danger"].join("\0"));
    symlinkSync(box.path("../outside.txt"), box.path("../it/link"));

    const found = await box.scan("search", { rules, in: "../it" });

    expect(locations(found)).toEqual(["wide.ps1:1", "zero.sh:2", "link"].map((at) => box.path(`../it/${at}`)));
    expect(found[1].problem).toContain('"danger?"');
  });

  test("does not pass what it cannot search", async () => {
    const box = stage({ "a.md": "text" });
    expect((await attempt(box, "search", { rules, in: "nowhere" })).error).toContain("nothing at nowhere");
    expect((await attempt(box, "search", { rules, files: ["*.py"] })).error).toContain("no file to read");
    expect((await attempt(box, "search", { rules: [{ pattern: "(", message: "" }] })).error).toContain("`rules`");
  });
});

test("package judges a name by its registry, and by the names that it is near", async () => {
  const box = stage();
  const mock = await registry();
  box.write("../.npmrc", `registry=${mock.url}/\n`);
  const judge = async (name) =>
    (await box.scan("package", { registry: "npm", name, popular: ["old-tool", "old-toll"] })).map(
      ({ severity, problem }) => `${severity}: ${problem}`,
    );

  expect(await judge("old-tool")).toEqual([]);
  expect(await judge("old-otol")).toEqual(['warning: The name "old-otol" is one slip away from "old-tool".']);
  expect(await judge("young-one")).toEqual([expect.stringMatching(/^critical: .* first published/)]);
  expect(await judge("made-up")).toEqual([expect.stringMatching(/^critical: .* does not exist/)]);
  expect((await attempt(box, "package", { registry: "npm", name: "broken" })).error).toContain("status 503");
  expect((await attempt(box, "package", { registry: "cpan", name: "old" })).error).toContain("npm or pypi");
});

test("drift finds what has come apart, and leaves alone what agrees", async () => {
  const box = stage({
    "package.json": { version: "1.2.0" },
    "pyproject.toml": '[tool.x]\r\nversion = "9"\r\n[project]\r\nname = "a"\r\nversion = "1.2.0"\r\n',
    "lib/package.json": { version: "0.0.1" },
    "client.ts": 'const api = axios.create({ baseURL: "https://example.com/api" });\napi.get("/apiary");\n',
    "server.js": 'app.get("/api/notes", list);\nfetch("/api/notes");\n',
    "DESIGN.md": "- `--accent: #06C`\n",
    "app.css": ":root { --accent: #06c }\n.dark { --accent: #9cf }\na { color: var(--accent) }\n",
  });
  expect(await box.scan("drift")).toEqual([]);

  box.writeAll({
    VERSION: "v1.1.0\n",
    "notes.ts": 'api.get<Note[]>("/api/notes");\n',
    "DESIGN.md": "- `--accent: #f00`\n- `--gap: 4px`\n",
  });
  expect((await box.scan("drift")).map(({ location, problem }) => `${location} ${problem}`).sort()).toEqual([
    "DESIGN.md:2 Nothing uses the design token --gap.",
    'app.css:1 The design token --accent has another value here than "#f00" at DESIGN.md:1.',
    "notes.ts:1 This path repeats /api, which the base URL at client.ts:1 ends in.",
    "package.json:2 The version is 1.2.0 here, and 1.1.0 at VERSION:1.",
    "pyproject.toml:3 The version is 1.2.0 here, and 1.1.0 at VERSION:1.",
  ]);
});
