import { expect, test, vi } from "vitest";
import { stage } from "#support/effects.ts";
import { registry } from "./registry.ts";

const summary = (findings) => findings.map(({ severity, location, problem }) => `${severity} ${location} ${problem}`);
const attempt = (box) => box.act("scan", { scan: "dependencies", options: {}, since: "head" });

test("new npm packages must exist and be 30 days old", async () => {
  const box = stage({ "package.json": { dependencies: { kept: "1" } }, "lib/package.json": { name: "sibling" } });
  const mock = await registry();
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

/** "PATH:LINE missing NAME" or "PATH:LINE young NAME". */
const brief = (findings) =>
  findings.map(
    ({ location, problem }) =>
      `${location} ${problem.includes("not exist") ? "missing" : "young"} ${/"(.*)"/.exec(problem)[1]}`,
  );

test("new crates are asked of the index that Cargo's settings name", async () => {
  const box = stage();
  const mock = await registry();
  box.writeAll({
    ".cargo/config.toml": `[source.crates-io]\nreplace-with = "mirror"\n[source.mirror]\nregistry = "sparse+${mock.url}/crates/"\n`,
    "app/Cargo.toml": `
      [package]
      name = "mine"
      [dependencies]
      old_one = "1"
      abc = { version = "1" }
      near = { path = "../near" }
      shared.workspace = true
      inner-old = { version = "1", registry = "our-team" }
      [target.'cfg(unix)'.dev-dependencies]
      renamed = { package = "young-one", version = "1" }`,
  });
  vi.stubEnv("CARGO_REGISTRIES_OUR_TEAM_INDEX", `sparse+${mock.url}/team/crates/`);
  vi.stubEnv("CARGO_REGISTRIES_OUR_TEAM_TOKEN", "made-up");

  expect(brief(await box.scan("dependencies"))).toEqual([
    "app/Cargo.toml:5 missing abc",
    "app/Cargo.toml:10 young young-one",
  ]);
  expect(mock.requests.sort()).toEqual([
    "/crates/3/a/abc",
    "/crates/ol/d_/old_one",
    "/crates/yo/un/young-one",
    "/team/crates/in/ne/inner-old made-up",
  ]);
});

test("new Go modules are asked of GOPROXY, and private ones of nobody", async () => {
  const box = stage();
  const mock = await registry();
  vi.stubEnv("GOPROXY", `${mock.url},direct`);
  box.write("../.config/go/env", "GOPRIVATE=*.corp.test\n");
  box.write(
    "go.mod",
    `
      module example.test/mine
      require example.test/Made/up v1.0.0
      require (
        example.test/old v1.10.0 // indirect
        example.test/young v1.10.0
        git.corp.test/team/lib v1.0.0
        example.test/near v0.0.0
      )
      replace example.test/near => ../near`,
  );

  expect(brief(await box.scan("dependencies"))).toEqual([
    "go.mod:2 missing example.test/Made/up",
    "go.mod:5 young example.test/young",
  ]);
  expect(mock.requests.filter((url) => /made|corp|near/.test(url))).toEqual(["/example.test/!made/up/@v/list"]);
});

test("new gems are read from a Gemfile and a gemspec", async () => {
  const box = stage();
  const mock = await registry();
  box.writeAll({
    Gemfile: `
      source "${mock.url}/gems"
      gem "old-one", "~> 1" # gem "commented"
      group :test do
        gem 'made-up'
      end
      gem "near",
        path: "../near"
      source "${mock.url}/team" do
        gem "inner-old"
      end
      gem "mine"`,
    "mine.gemspec": 'Gem::Specification.new do |spec|\n  spec.add_dependency("young-one", ">= 1")\nend\n',
  });

  expect(brief(await box.scan("dependencies"))).toEqual([
    "Gemfile:4 missing made-up",
    "mine.gemspec:2 young young-one",
  ]);
  expect(mock.requests.filter((url) => url.startsWith("/team/info"))).toEqual(["/team/info/inner-old"]);
});

test("new Maven artifacts are asked of the mirror in settings.xml", async () => {
  const box = stage();
  const mock = await registry();
  const dependency = (group, name) =>
    `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId></dependency>`;
  box.writeAll({
    "../.m2/settings.xml": `<settings><mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>${mock.url}/maven</url></mirror></mirrors></settings>`,
    "lib/pom.xml": "<project><parent><groupId>org.mine</groupId></parent><artifactId>lib</artifactId></project>",
    "pom.xml": `
      <project><groupId>org.mine</groupId><artifactId>app</artifactId>
        <properties><other>org.other</other></properties>
        <dependencies>
          ${dependency("${project.groupId}", "lib")}
          ${dependency("${other}", "old-one")}
          ${dependency("org.other", "young-one")}
          ${dependency("org.other", "made-up")}
        </dependencies>
      </project>`,
  });

  expect(brief(await box.scan("dependencies"))).toEqual([
    "pom.xml:6 young org.other:young-one",
    "pom.xml:7 missing org.other:made-up",
  ]);
  expect(mock.requests).toContain("/maven/org/other/old-one/1.0/old-one-1.0.pom");
});

test("uv's settings choose the index, and an explicit one serves only its own packages", async () => {
  const box = stage();
  const mock = await registry();
  vi.stubEnv("PIP_CONFIG_FILE", "/dev/null");
  vi.stubEnv("UV_INDEX_OUR_TEAM_USERNAME", "dev");
  vi.stubEnv("UV_INDEX_OUR_TEAM_PASSWORD", "pw");
  box.writeAll({
    "uv.toml": `[[index]]\nurl = "${mock.url}/default"\ndefault = true\n[[index]]\nname = "our-team"\nurl = "${mock.url}/team"\nexplicit = true\n`,
    "part/pyproject.toml":
      '[project]\ndependencies = ["old-one", "inner-old"]\n[tool.uv.sources]\ninner-old = { index = "our-team" }\n',
  });

  expect(await box.scan("dependencies")).toEqual([]);
  expect(mock.requests.sort()).toEqual(["/default/old-one/", `/team/inner-old/ Basic ${btoa("dev:pw")}`]);
});

test("an index that answers 403 for what it lacks blocks nothing, and one that is closed does", async () => {
  const box = stage();
  const mock = await registry();
  vi.stubEnv("PIP_CONFIG_FILE", "/dev/null");
  const requirements = (extra) => `-i ${mock.url}/simple\n--extra-index-url ${mock.url}/${extra}\nold-one\nmade-up\n`;

  box.write("requirements.txt", requirements("bucket"));
  expect(brief(await box.scan("dependencies"))).toEqual(["requirements.txt:4 missing made-up"]);
  box.write("requirements.txt", requirements("closed"));
  expect((await attempt(box)).error).toContain("answered with status 403");
});

test("requests go through the proxy that the environment names", async () => {
  const box = stage();
  const mock = await registry();
  box.write("package.json", { dependencies: { "old-one": "1" } });

  vi.stubEnv("npm_config_registry", "http://registry.test/");
  expect(await box.scan("dependencies")).toEqual([]);
  vi.stubEnv("npm_config_registry", "https://registry.test/");
  expect((await attempt(box)).error).toContain("status 502");
  expect(mock.requests).toEqual(["http://registry.test/old-one", "CONNECT registry.test:443"]);
});
