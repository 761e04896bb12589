/** The `packages` policy, against a mock registry. Nothing is installed: the lines are only ever text. */
import { once } from "node:events";
import { createServer } from "node:http";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { libraryRules, rulingsOn } from "../policy/matcher.ts";
import { payloadOf, shellFields } from "./hooked.ts";
import { installedOnce } from "./installed-once.ts";

const rules = await libraryRules("packages");

test.each([
  ["npm i -D a@1 @b/c --tag next", { registry: "npm", packages: ["a@1", "@b/c"], runs: false }],
  ["cd web && pnpm --filter ui add a", { folder: expect.stringMatching(/web$/), packages: ["a"] }],
  ["yarn", { packages: [] }],
  ["npx -y a --registry b c", { packages: ["a"], runs: true }],
  ["npx -p a b", { packages: ["a"] }],
  ["python3 -m pip install -U -r requirements.txt 'a>=2' -t lib", { registry: "pypi", packages: ["a>=2"] }],
  ["cargo add a@1 -F derive", { registry: "cargo", packages: ["a@1"] }],
  ["gem install a --version 2", { registry: "rubygems", packages: ["a"] }],
  ["uv pip install a", { packages: ["a"] }],
  ["uvx --with a b", { packages: ["a", "b"] }],
])("what %s installs", async (line, install) => {
  const asked = [];
  await rulingsOn(line, rules, { vetPackages: async (found) => void asked.push(found) ?? [] });
  expect(asked).toMatchObject([install]);
});

test.each([
  'npm install "$NAME"',
  "npm install a --registry https://example.com",
  "PIP_INDEX_URL=https://example.com pip install a",
  "echo a >> requirements.txt && pip install -r requirements.txt",
])("%s cannot be looked up, and asks", async (line) => {
  expect(await rulingsOn(line, rules, { vetPackages: async () => [] })).toMatchObject([{ action: "ask" }]);
});

const installed = installedOnce({
  ".opc/opc.yaml": { version: 1, use: { policies: ["packages"] } },
  "package.json": {},
});

test("the hook refuses a package that is missing or new, named or in a manifest, and asks when it cannot tell", async () => {
  const server = createServer(({ url }, response) => {
    const created = new Date(Date.now() - (url.includes("old") ? 400 : 3) * 86_400_000).toISOString();
    if (!/old|young/.test(url)) response.writeHead(url.includes("broken") ? 503 : 404).end();
    else response.end(JSON.stringify({ time: { created }, files: [{ "upload-time": created }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const registry = `http://127.0.0.1:${server.address().port}`;
  const project = installed();
  const env = {
    PATH: process.env.PATH,
    HOME: project.path(".."),
    npm_config_registry: registry,
    PIP_INDEX_URL: registry,
    PIP_CONFIG_FILE: "/dev/null",
  };
  const answerTo = async (line) => {
    const [program, args, options] = project.launch("claude", "guard");
    const input = payloadOf("claude", "guard", shellFields("claude", line), { cwd: project.root });
    const { stdout } = await execa(program, args, {
      cwd: project.root,
      env: { ...env, ...options.env },
      extendEnv: false,
      input,
    });
    const { permissionDecision = "none", permissionDecisionReason = "" } =
      JSON.parse(stdout || "{}").hookSpecificOutput ?? {};
    return `${permissionDecision} ${permissionDecisionReason}`.trim();
  };

  expect(await answerTo("npm install old-one ./local user/repo")).toBe("none");
  expect(await answerTo("npm install old-one young-one@2")).toMatch(/^deny .*"young-one" was first published/);
  expect(await answerTo("pip install Made_Up==1.0")).toMatch(/^deny .*"made-up" does not exist/);
  project.write("Gemfile", `source "${registry}"\n`);
  expect(await answerTo("bundle add made_up")).toMatch(/^deny .*"made_up" does not exist/);
  expect(await answerTo("npm install broken")).toMatch(/^ask .*503/);
  project.writeAll({ "package.json": { dependencies: { invented: "1" } }, "node_modules/.bin/tool": "" });
  expect(await answerTo("npm install")).toMatch(/^deny .*"invented" does not exist/);
  expect(await answerTo("npx tool")).toBe("none");
});
