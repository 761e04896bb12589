import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { project } from "#support/project.ts";
import { REPOSITORY, Sandbox } from "#support/sandbox.ts";
import { runWorkflow } from "../../compiler/outside/runner.ts";

const MANIFEST = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));
const box = new Sandbox({
  "package.json": { type: "module", scripts: { test: "true" } },
  ".gitignore": "node_modules\n",
});
let packed: { filename: string; files: { path: string }[] };

function must(program, args, options?) {
  const { exit, stdout, stderr } = box.exec(program, args, options);
  expect(exit, stdout + stderr).toBe(0);
  return stdout;
}

const npm = (args, cwd?) => must("npm", [...args, "--offline"], { cwd, env: { PATH: process.env.PATH } });
const opc = (...args) => must(box.path("node_modules/.bin/opc"), args);

beforeAll(() => {
  // Packed from a copy without scripts, since `prepare` would rebuild dist/ under the other tests.
  const names = readdirSync(REPOSITORY).filter((name) => !["node_modules", ".git", "test"].includes(name));
  for (const name of names) cpSync(join(REPOSITORY, name), box.path(`../source/${name}`), { recursive: true });
  box.write("../source/package.json", { ...MANIFEST, scripts: {} });
  [packed] = JSON.parse(npm(["pack", "--json"], "../source"));
  npm(["install", "--save-dev", "--no-audit", `../source/${packed.filename}`]);
});
afterAll(() => box.remove());

test("the package holds no source, test or example, and brings no dependency", () => {
  const NEEDED =
    /^(package\.json|README\.md|LICENSE|dist\/.*|schemas\/.*|templates\/.*|dist-templates\/library\/(?!tests\/).*)$/;
  const paths = packed.files.map(({ path }) => path);

  expect(paths.filter((path) => !NEEDED.test(path))).toEqual([]);
  expect(paths).toContain("dist/THIRD-PARTY-NOTICES.txt");
  expect(readdirSync(box.path("node_modules")).filter((name) => !name.startsWith("."))).toEqual(["opc-flows"]);
});

test("init, install, test and run work from it, and it builds what the checkout builds", () => {
  opc("init");
  opc("install");

  expect(opc("test")).toContain("1 passed");
  expect(opc("run", "ship", "--scenario", ".opc/tests/fixes-a-finding.yaml")).toContain("is done");
  expect(box.must("build").stdout).toContain("is up to date");
});

test("it exports compile and nothing else", () => {
  box.writeAll({
    "sound/.opc/opc.yaml": "version: 1\n",
    "faulty/.opc/opc.yaml": "version: 1\nhost: [claude]\n",
    "use.js": `
      import * as api from "opc-flows";
      const inner = await import("opc-flows/dist/opc.js").catch(({ code }) => code);
      const [sound, faulty] = [await api.compile("sound"), await api.compile("faulty")];
      const paths = sound.files.map(({ path }) => path);
      console.log(JSON.stringify({ names: Object.keys(api), inner, paths, faulty }));
    `,
  });

  expect(JSON.parse(must(process.execPath, ["use.js"]))).toMatchObject({
    names: ["compile"],
    inner: "ERR_PACKAGE_PATH_NOT_EXPORTED",
    paths: expect.arrayContaining(["manifest.json", "opc.mjs"]),
    faulty: { files: [], diagnostics: [{ code: "unknown-key", file: ".opc/opc.yaml", line: 2 }] },
  });
  expect(box.exists("sound/.opc/dist")).toBe(false);
});

test("its types stand alone", () => {
  box.write(
    "use.ts",
    `
    import { compile } from "opc-flows";
    const { diagnostics } = await compile(".");
    export const line: number = diagnostics[0].line;
    // @ts-expect-error
    diagnostics[0].lines;
    `,
  );

  expect(
    must(join(REPOSITORY, "node_modules/.bin/tsc"), ["--noEmit", "--strict", "--module", "nodenext", "use.ts"]),
  ).toBe("");
});

test.each(["package-lock.json", "test/hosts/programs/package-lock.json", "test/fleet/packages/package-lock.json"])(
  "%s names no registry but npm's own",
  (file) => {
    const { packages } = JSON.parse(readFileSync(join(REPOSITORY, file), "utf8"));
    const addresses = Object.values(packages).flatMap(({ resolved }) => resolved ?? []);

    expect(addresses.filter((address) => !address.startsWith("https://registry.npmjs.org/"))).toEqual([]);
  },
);

test("the GitHub workflow installs it from vars.opc_package, and runs to its end", () => {
  const vars = { test: "true", opc_package: box.path(`../source/${packed.filename}`) };
  const team = project({ ".opc/opc.yaml": { version: 1, use: { policies: ["green"] }, vars } });
  team.must("install", "github");
  team.commit();
  team.git("switch", "--quiet", "--create", "work");
  team.commit();
  Object.assign(team.env, { npm_config_prefix: team.home, npm_config_offline: "true" });

  expect(runWorkflow(team, "work")).toMatchObject({ exit: 0, stdout: expect.stringMatching(/pass +gate verify/) });
});
