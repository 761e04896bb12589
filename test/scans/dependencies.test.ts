import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { stage } from "#support/effects.ts";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

/** A registry for npm and PyPI alike, which answers by the package's name. Nothing else can be fetched. */
async function registry() {
  const requests = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push(headers.authorization ? `${url} ${headers.authorization}` : url);
    const [, age] = /(old|young)/.exec(url) ?? [];
    const created = daysAgo(age === "old" ? 400 : 3);
    if (url.includes("broken")) response.writeHead(503).end();
    else if (url.includes("portal")) response.end("<html>Sign in</html>");
    else if (url.includes("undated")) response.end('<a href="undated-1.0.tar.gz">undated-1.0.tar.gz</a>');
    else if (!age) response.writeHead(404).end();
    else
      response.end(
        JSON.stringify({ time: { created }, files: [{ "upload-time": daysAgo(1) }, { "upload-time": created }] }),
      );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const { fetch } = globalThis;
  vi.stubGlobal("fetch", (url, options) =>
    url.host === host ? fetch(url, options) : Promise.reject(new Error("Not the mock")),
  );
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(() => {
    vi.unstubAllGlobals();
    close();
  });
  return { host, url: `http://${host}`, requests, close };
}

const summary = (findings) => findings.map(({ severity, location, problem }) => `${severity} ${location} ${problem}`);
const attempt = (box) => box.act("scan", { scan: "dependencies", options: {}, since: "head" });

test("new npm packages must exist and be 30 days old", async () => {
  const mock = await registry();
  const box = stage({ "package.json": { dependencies: { kept: "1" } }, "lib/package.json": { name: "sibling" } });
  box.write("../.npmrc", `registry = ${mock.url}/user\r\n`);
  const elsewhere = { sibling: "*", near: "file:../near", hub: "user/repo", space: "workspace:*" };
  box.write("package.json", {
    dependencies: { "old-one": "^1", "made-up": "^1", alias: "npm:young-one@1", ...elsewhere },
    devDependencies: { kept: "2" },
  });
  expect(summary(await box.scan("dependencies"))).toEqual([
    `critical package.json:4 The package "made-up" does not exist on ${mock.host}.`,
    expect.stringMatching(/^critical package.json:5 The package "young-one" was first published/),
  ]);
  expect(mock.requests.sort()).toEqual(["/user/made-up", "/user/old-one", "/user/young-one"]);
  expect(await box.scan("dependencies", { days: 2, allow: ["made-*"] })).toEqual([]);
});

test("npm's settings choose the registry, and a token goes only to its own", async () => {
  const mock = await registry();
  const npmrc = `registry=${mock.url}/project/\n@team:registry=${mock.url}/team/\n//${mock.host}/team/:_authToken=\${TEAM_TOKEN}\n`;
  const box = stage({ ".npmrc": npmrc, "../.npmrc": `registry=${mock.url}/user/\n` });
  vi.stubEnv("TEAM_TOKEN", "made-up");
  box.write("web/package.json", { dependencies: { old: "1", "@team/old": "1" } });
  await box.scan("dependencies");
  vi.stubEnv("NPM_CONFIG_REGISTRY", `${mock.url}/env`);
  await box.scan("dependencies", { allow: ["@team/*"] });
  expect(mock.requests.sort()).toEqual(["/env/old", "/project/old", "/team/@team%2Fold Bearer made-up"]);
});

test("new Python packages are read from requirements and pyproject.toml", async () => {
  const mock = await registry();
  const box = stage({ "requirements.txt": "Kept_One==1\n" });
  box.write(
    "../pip.conf",
    `[global]\nindex-url = ${mock.url}/simple\nextra-index-url =\n[install]\nextra-index-url =\n`,
  );
  vi.stubEnv("PIP_CONFIG_FILE", box.path("../pip.conf"));
  box.writeAll({
    "requirements.txt":
      "kept.one==2\r\n# note\r\nOld_One[x]>=1 # why\r\n-e .\r\nnear @ file:///near\r\nMade_Up\r\nundated\r\n",
    "pyproject.toml": `
      [project]
      name = "mine"
      dependencies = [
        "young-one>=1; python_version > '3'",
        "mine[all]",
      ]
      [tool.poetry.dependencies]
      python = "^3.12"
      local = { path = "../local" }`,
  });
  expect(summary(await box.scan("dependencies"))).toEqual([
    expect.stringMatching(/^critical pyproject.toml:4 .*"young-one" was first published/),
    expect.stringMatching(/^critical requirements.txt:6 .*"made-up" does not exist/),
    expect.stringMatching(/^suggestion requirements.txt:7 .*does not say how old/),
  ]);
  expect(mock.requests.sort()).toEqual([
    "/simple/made-up/",
    "/simple/old-one/",
    "/simple/undated/",
    "/simple/young-one/",
  ]);
});

test("a registry that gives no answer blocks, and its password is not shown", async () => {
  const mock = await registry();
  const box = stage();
  vi.stubEnv("PIP_CONFIG_FILE", "/dev/null");
  vi.stubEnv("PIP_INDEX_URL", `http://dev:hidden@${mock.host}/simple`);
  vi.stubEnv("npm_config_registry", mock.url);
  box.write("requirements.txt", "broken\n");
  expect((await attempt(box)).error).toContain(`the registry ${mock.host} answered with status 503`);
  expect(mock.requests).toEqual([`/simple/broken/ Basic ${btoa("dev:hidden")}`]);
  box.write("requirements.txt", "portal\n");
  expect((await attempt(box)).error).toContain("did not answer as a package index does");
  box.write("package.json", { dependencies: { portal: "1" } });
  expect((await attempt(box)).error).toContain("did not answer as an npm registry does");
  box.write("package.json", "{");
  expect((await attempt(box)).error).toContain("package.json has a syntax error");
  box.write("package.json", "{}");
  mock.close();
  const { error } = await attempt(box);
  expect([error.includes("could not be reached"), error.includes("hidden")]).toEqual([true, false]);
});
