import fc from "fast-check";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { compile } from "#compiler/compile.ts";
import { playScenario } from "#compiler/scenarios/play.ts";
import { project } from "#support/project.ts";

/** What means something in JavaScript, YAML, TOML, front matter, a template or a replacement pattern. */
const AWKWARD = [
  ..."`'\"\\$#&*{}[]<>%\n\r\t\0\u001b\u0085\u00a0\u2028\u202e\ufeff\ud83d",
  ...["${", "${{ inputs.task }}", "}}", "{{x}}", "$&", "$$", "*/", "//", "</script>", '"""', "'''", ": ", "\\n"],
  ...["\n---\n", "\nexport const meta = ", "__proto__"],
];
const anyText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "binary", maxLength: 3 })), { maxLength: 8 })
  .map((pieces) => pieces.join(""));
const seed = Number(process.env.OPC_SEED ?? 1);
const COUNT = 100;

const literally = (text) => text.replaceAll("${{", () => "$${{");
const sample = (arbitrary) => fc.sample(arbitrary, { seed, numRuns: COUNT, unbiased: true });

async function build(files) {
  const { diagnostics, files: built, manifest } = await compile(project(files, { git: false }).root);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const read = (wanted) => built.find(({ path }) => path === wanted).content;
  const play = (scenario) =>
    playScenario(scenario, { workflow: manifest.workflows.ship, source: read("workflows/ship.js") });
  return { manifest, read, play };
}

test("any text arrives unchanged in a question or a prompt, written there or inserted", async () => {
  const texts = sample(anyText);
  const steps = texts.flatMap((text, index) => [
    { agent: "coder", prompt: `<${literally(text)}|\${{ inputs.texts[${index}] ?? '' }}>` },
    { ask: `<${literally(text)}|\${{ ${JSON.stringify(text)} }}>` },
  ]);
  const flow = { limits: { agents: COUNT }, inputs: { texts: ["string"], task: "string?" }, steps };
  const { play } = await build({ ".opc/flows/ship.yaml": flow });

  const answers = Object.fromEntries(texts.map((_, index) => [`ask-${2 * index + 2}`, "approve"]));
  const { calls } = await play({ inputs: { texts }, answers });
  for (const [index, text] of texts.entries()) {
    expect(calls[2 * index].prompt).toContain(`<${text}|${text}>`);
    expect(calls[2 * index + 1].prompt).toBe(`<${text}|${text}>`);
  }
});

test("any id is refused, or arrives unchanged in addresses, routes and expressions", async () => {
  const written = [...new Set([...sample(anyText.map((text) => text.replace(/[\p{Cc}/[\]]/gu, ""))), "a/b", "1"])];
  const first = project(
    { ".opc/flows/ship.yaml": `steps:\n${written.map((id) => `- ${JSON.stringify({ id, run: "true" })}\n`).join("")}` },
    { git: false },
  );
  const refusals = (await compile(first.root)).diagnostics;
  const ids = written.filter((_, index) => !refusals.some(({ line }) => line === index + 2));
  expect(new Set(refusals.map(({ code }) => code))).toEqual(new Set(["bad-name"]));
  expect(ids.length).toBeGreaterThan(COUNT / 2);

  const steps = ids.map((id, index) => ({ id, run: "true", on: { pass: ids[index + 1] ?? "end" } }));
  const result = ids.map((id) => `\${{ steps[${JSON.stringify(id)}].code }}`);
  const { play } = await build({ ".opc/flows/ship.yaml": { steps, result } });
  const played = await play({});
  expect(played.calls.map(({ address }) => address)).toEqual(ids);
  expect(played.result).toEqual(ids.map(() => 0));
});

test("any description arrives unchanged in the manifest, an answer's schema and each host's agent", async () => {
  const texts = sample(anyText).map((text) => `<${text}>`);
  const roles = texts.map((description, index) => [
    `.opc/roles/r${index}.yaml`,
    { description, instructions: "Look." },
  ]);
  const flow = {
    description: texts.join(""),
    inputs: Object.fromEntries(texts.map((description, index) => [`i${index}`, { type: "string?", description }])),
    steps: texts.map((_, index) => ({ agent: `r${index}` })),
  };
  const { manifest, read, play } = await build({ ...Object.fromEntries(roles), ".opc/flows/ship.yaml": flow });

  const { ship } = JSON.parse(read("manifest.json")).workflows;
  expect(ship.description).toBe(flow.description);
  expect(Object.values(ship.inputs.properties).map(({ description }) => description)).toEqual(texts);
  expect((await play({})).status).toBe("done");
  for (const [index, text] of texts.entries()) {
    const frontMatter = (host) => parseYaml(read(`hosts/${host}/.${host}/agents/opc-r${index}.md`).split(/^---$/m)[1]);
    expect(manifest.workflows.ship.roles[`r${index}`].description).toBe(text);
    // A host lists its agents one to a line.
    const line = text.replace(/\s+/g, " ");
    expect(frontMatter("claude").description).toContain(line);
    expect(frontMatter("cursor").description).toContain(line);
    expect(parseToml(read(`hosts/codex/.codex/agents/opc-r${index}.toml`)).description).toContain(line.toWellFormed());
  }
});
