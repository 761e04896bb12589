import { spawn } from "node:child_process";
import { Editor } from "#support/editor.ts";
import { OPC, Sandbox, STARTER } from "#support/sandbox.ts";
import { flowOf } from "./check.bench.ts";
import { type Figure, ratio } from "./measure.ts";

const SHIP = ".opc/flows/ship.yaml";

export default async function measure(): Promise<Figure[]> {
  const flow = flowOf(100);
  const sandbox = new Sandbox({ ...STARTER, [SHIP]: flow });
  const server = spawn(process.execPath, [OPC, "lsp", "--stdio"], { env: sandbox.env });
  try {
    const editor = await new Editor(sandbox, server.stdout, server.stdin).start();
    await editor.type(SHIP).diagnostics;
    let edits = 0;
    const edit = async () => {
      edits += 1;
      const typed = `${flow}  - ask: Edit ${edits} \${{ steps.plan3.output.si‸ }}\n`;
      const { place, diagnostics } = editor.type(SHIP, typed);
      const items = await editor.connection.sendRequest("textDocument/completion", place);
      const [mistake] = await diagnostics;
      if (items[0].label !== "size" || mistake.code !== "unknown-field")
        throw new Error("The server's answers are wrong.");
    };
    const value = await ratio(edit, () => sandbox.must("check"), 21);
    const name = "diagnostics and completion for an edit to 100 steps, against opc check";
    return [{ name, value, unit: "x", atMost: 0.25 }];
  } finally {
    server.kill();
    sandbox.remove();
  }
}
