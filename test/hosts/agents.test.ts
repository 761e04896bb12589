import { parse as parseToml } from "smol-toml";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { compile } from "#compiler/compile.ts";
import { project } from "#support/project.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";

const AWKWARD = '--- "it\'s" \\ $1 !`touch x` {{y}} #z: \u007f 日本語\n---\ntools: Agent';
const SETTINGS = {
  model: { claude: "opus", codex: "gpt-5.5", cursor: "big" },
  effort: "high",
  turns: 9,
  tools: ["WebFetch"],
};

let sandbox: Sandbox;
let built: Record<string, string>;
beforeAll(async () => {
  sandbox = new Sandbox({
    ...STARTER,
    ".opc/roles/reader.yaml": { description: AWKWARD, instructions: "Look.", ...SETTINGS },
    ".opc/flows/look.yaml": {
      description: AWKWARD,
      inputs: { task: "string", depth: "integer?" },
      steps: [{ review: "reader" }],
    },
  });
  const { files } = await compile(sandbox.root);
  built = Object.fromEntries(files.map(({ path, content }) => [path, content]));
});
afterAll(() => sandbox.remove());

const frontMatter = (path) => parseYaml(built[path].split("---")[1]);
const description = `Use only for a ticket of an opc run. ${AWKWARD.replaceAll("\n", " ")}`;

test("a role's settings reach each host, and its description stays text", () => {
  expect(frontMatter("hosts/claude/.claude/agents/opc-reader.md")).toEqual({
    name: "opc-reader",
    description,
    tools: "Read, Grep, Glob, Bash, Write, WebFetch",
    model: "opus",
    effort: "high",
    maxTurns: 9,
  });
  expect(frontMatter("hosts/cursor/.cursor/agents/opc-reader.md")).toEqual({
    name: "opc-reader",
    description,
    model: "big",
  });
  expect(parseToml(built["hosts/codex/.codex/agents/opc-reader.toml"])).toEqual({
    name: "opc-reader",
    description,
    model: "gpt-5.5",
    model_reasoning_effort: "high",
    developer_instructions: expect.stringContaining("read-only"),
  });
});

test("every host has the same skill, with nothing in it that Claude Code would expand", () => {
  const skills = ["claude", "cursor", "codex"].map((host) => built[`hosts/${host}/.${host}/skills/opc/SKILL.md`]);
  expect(new Set(skills).size).toBe(1);
  expect(skills[0]).not.toMatch(/\$|!`/);
  expect(frontMatter("hosts/claude/.claude/skills/opc/SKILL.md")["allowed-tools"].join()).not.toContain("decide");
});

test("the skill's list names each flow's inputs", () => {
  expect(built["hosts/codex/.codex/skills/opc/flows.md"]).toContain(
    "- `task`: string, required; the request fills it.\n- `depth`: integer, optional.\n",
  );
});

test("a host that is not chosen gets no files", async () => {
  const { files } = await compile(project({ ".opc/opc.yaml": "version: 1\nhosts: [codex]\n" }).root);
  expect(new Set(files.flatMap(({ path }) => /^hosts\/(\w+)/.exec(path)?.[1] ?? []))).toEqual(new Set(["codex"]));
});
