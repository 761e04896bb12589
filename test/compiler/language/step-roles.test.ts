import { describe, expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { project } from "#support/project.ts";

const FILES = {
  ".opc/opc.yaml": { version: 1, hosts: ["claude", "cursor", "codex"], vars: { cheap: "haiku", none: "" } },
  ".opc/roles/reader.yaml": { instructions: "Look.", model: { claude: "sonnet", codex: "usual" }, effort: "low" },
};
const withFlow = (flow, files = {}, options?) => project({ ...FILES, ".opc/flows/f.yaml": flow, ...files }, options);
const compiled = (flow) => compile(withFlow(flow, {}, { git: false }).root);

function submit(sandbox, { ticket }, answer = {}) {
  return sandbox.json(["submit", ticket], { input: JSON.stringify({ summary: "Done.", ...answer }) });
}

describe("a step's own model and effort", () => {
  const FLOW = {
    steps: [
      { id: "plain", agent: "reader", model: "${{ vars.none }}" },
      { id: "own", agent: "reader", model: "${{ vars.cheap }}", effort: "high" },
      { id: "look", review: ["reader"], model: { codex: "big" } },
      { id: "check", run: "test -e fixed", fix: { agent: "coder", model: { cursor: "fast" } } },
    ],
  };

  test("reach a chat as a subagent that is installed with them", () => {
    const sandbox = withFlow(FLOW);
    sandbox.must("install");
    const [plain] = sandbox.json(["start", "f"]).work;
    const [own] = submit(sandbox, plain).work;
    const [look] = submit(sandbox, own).work;
    const [fix] = submit(sandbox, look, { findings: [] }).work;

    expect(plain.subagent).toBe("opc-reader");
    expect(sandbox.read(`.claude/agents/${own.subagent}.md`)).toContain('model: "haiku"\neffort: "high"');
    expect(sandbox.read(`.codex/agents/${own.subagent}.toml`)).toContain('"usual"\nmodel_reasoning_effort = "high"');
    expect(sandbox.read(`.codex/agents/${look.subagent}.toml`)).toContain('"big"\nmodel_reasoning_effort = "low"');
    expect(sandbox.read(`.cursor/agents/${fix.subagent}.md`)).toContain('model: "fast"');
    expect(sandbox.must("next").stdout).toContain(`for subagent ${fix.subagent}`);
  });

  test("reach a host's command line, and are not taken for a change of model", () => {
    const sandbox = withFlow({ steps: FLOW.steps.slice(0, 2) });
    const result = { type: "result", subtype: "success", structured_output: { summary: "Done." } };
    const claude = `#!/bin/sh
      test "$1" = -p || { echo 2.9.0; exit; }
      cat > /dev/null
      echo "$@" | grep -o -e '--model .*' >> "$HOME/flags"
      echo '${JSON.stringify(result)}'`;
    sandbox.write("../bin/claude", claude, 0o755);
    const { status, notices } = sandbox.json(["run", "f", "--host", "claude"]);

    expect([status, notices.filter((notice) => notice.includes("model"))]).toEqual(["done", []]);
    expect(sandbox.read("../flags")).toBe("--model sonnet --effort low\n--model haiku --effort high\n");
  });
});

describe("`agent` as an expression", () => {
  const pick = (type) => ({ id: "pick", agent: "thinker", output: { who: type } });
  const PICKED = "${{ steps.pick.output.who }}";
  const atOnce = (list) => ({ each: list, concurrency: 2, steps: [{ agent: "${{ item }}" }] });

  test.each([
    ["a role", [pick("role"), { agent: PICKED }], false, 2],
    ["an enum with a library's writer", [pick({ enum: ["implementer", "reader"] }), { agent: PICKED }], true, 2],
    ["quoted names", [{ agent: "${{ run.id == '' ? 'coder' : 'reader' }}" }], true, 1],
    [
      "readers at once, after a writer",
      [{ each: ["coder"], steps: [{ agent: "${{ item }}" }] }, atOnce(["reader", "pm"])],
      true,
      3,
    ],
  ])("may give %s", async (_, steps, writes, fewest) => {
    const { diagnostics, manifest } = await compiled({ steps });

    expect(diagnostics).toEqual([]);
    expect(manifest.workflows.f).toMatchObject({ writes, calls: { fewest, most: fewest * 3 } });
  });

  test.each([
    ["any text", [pick("string"), { agent: PICKED }], "type-mismatch"],
    ["a misspelt role", [pick({ enum: ["codr", "reader"] }), { agent: PICKED }], "impossible-value"],
    ["a reader as the fixer", [pick({ enum: ["coder", "reader"] }), { run: "true", fix: PICKED }], "impossible-value"],
    ["a writer beside other work", [atOnce(["reader", "coder"])], "concurrent-writer"],
  ])("may not give %s", async (_, steps, code) => {
    expect((await compiled({ steps })).diagnostics.map((found) => found.code)).toEqual([code]);
  });

  test("calls the role that it gives, and holds a reader to reading", () => {
    const each = { id: "all", each: ["coder", "reader"], steps: [{ id: "do", agent: "${{ item }}" }] };
    const fix = { id: "check", run: "test -e fixed", fix: "${{ run.id == '' ? 'implementer' : 'coder' }}" };
    const edit = (name) => ({ write: { [name]: "new\n" } });
    const answers = { "check/fix": edit("fixed"), "all[0]/do": edit("one"), "all[1]/do": edit("notes.txt") };
    const sandbox = withFlow({ steps: [fix, each] }, { "../answers.yaml": { answers } });
    const { waiting } = sandbox.json(["run", "f", "--scenario", "../answers.yaml"]);

    expect(waiting).toMatchObject([{ address: "all[1]/do", reason: expect.stringContaining("may only read") }]);
  });
});

describe("an extension", () => {
  const told = {
    run: 'echo "Told: $FACTS"',
    env: { FACTS: "${{ run.request }}|${{ step.address }}|${{ step.role }}" },
  };
  const sandboxWithExtensions = () =>
    withFlow(
      {
        inputs: { task: "string" },
        steps: [
          { id: "all", each: ["reader"], as: "step", steps: [{ id: "do", tags: "build", agent: "${{ step }}" }] },
        ],
      },
      {
        ".opc/extensions/memory.yaml": { attach: "build", context: told },
        ".opc/extensions/licences.yaml": { attach: "build", required: true, context: { run: "echo Only MIT" } },
      },
    );

  test("reads the request, and the address and role of its step", () => {
    const { work } = sandboxWithExtensions().json(["start", "f", "Add $refunds"]);

    expect(work[0].prompt).toContain("Told: Add $refunds|all[0]/do|reader");
  });

  test("is left out by --without for the whole run, unless it is required", () => {
    const sandbox = sandboxWithExtensions();
    const refusal = (name) => sandbox.json(["start", "f", "Go", "--without", name]).error.message;
    expect(refusal("licences")).toContain("is required");
    expect(refusal("memroy")).toContain('Did you mean "memory"?');

    sandbox.must("start", "f", "Go", "--without", "memory");
    const { work, notices } = sandbox.json(["next"]);
    expect(work[0].prompt.match(/Told|Only MIT/g)).toEqual(["Only MIT"]);
    expect(notices).toContain("`--without memory` left that extension out of this run.");
  });
});
