import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "#support/programs.ts";
import { project } from "#support/project.ts";
import { fileText, OPC, REPOSITORY } from "#support/sandbox.ts";

const NEOVIM = findProgram("nvim");
const [, SET_UP] = /```lua\n(.*?)```/s.exec(readFileSync(join(REPOSITORY, "docs/editors.md"), "utf8"));

/** As an editor on Windows may save it. */
const saved = (text) => `\uFEFF${fileText(text).replaceAll("\n", "\r\n")}`;
const flow = (id, read, input) =>
  saved(`
    inputs: { task: string }
    steps:
      - id: ${id}
        agent: thinker
        prompt: 🙂 日本語 \${{ inputs.${input} }}
        output: { files: [string], size: { enum: [small, large] } }
      - id: the-build
        agent: implementer
        prompt: 🙂 \${{ steps${read}.output.size }}
        on: { blocked: ${id} }
  `);
const scenario = (id) =>
  saved(`{ flow: ship, inputs: { task: 🙂 }, answers: { ${id}: { output: { files: [], size: small } } } }\n`);

test.skipIf(!NEOVIM)("Neovim, set up as the docs say, marks, fixes, explains, jumps, renames and completes", () => {
  const sandbox = project({
    ".opc/flows/ship.yml": flow("plan", ".plan", "tsk"),
    ".opc/tests/a b.yml": scenario("plan"),
  });
  sandbox.write("../bin/opc", `#!/bin/sh\nexec "${process.execPath}" "${OPC}" "$@"\n`, 0o755);
  sandbox.write("../init.lua", SET_UP);
  sandbox.write("../edit.lua", readFileSync(new URL("neovim.lua", import.meta.url)));

  const start = "autocmd VimEnter * ++nested luafile ../edit.lua";
  const { stdout, stderr } = sandbox.exec(NEOVIM, ["--headless", "-n", "-i", "NONE", "-u", "../init.lua", "-c", start]);

  expect(JSON.parse(stdout || "null"), stderr).toEqual({
    marked: "tsk",
    fixed: "    prompt: 🙂 日本語 ${{ inputs.task }}",
    hover: expect.stringContaining('size: "small" | "large"'),
    definition: join(REPOSITORY, "dist-templates/library/roles/implementer.yaml"),
    steps: { labels: ["first-plan", "the-build"], line: "  - ask: 🙂 ${{ steps['the-build']" },
    fields: { labels: ["files", "size"], line: "  - if: steps['first-plan'].output.size" },
  });
  expect(sandbox.read(".opc/flows/ship.yml")).toBe(flow("first-plan", "['first-plan']", "task"));
  expect(sandbox.read(".opc/tests/a b.yml")).toBe(scenario("first-plan"));
  expect(sandbox.opc(["test"]).exit).toBe(0);
});
