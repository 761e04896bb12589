import { once } from "node:events";
import { createInterface } from "node:readline";
import { OPC } from "#support/sandbox.ts";

/** Starts `opc ui` in a sandbox. `stop` ends it as Ctrl-C does. */
export async function startBoard(box, args = ["--no-open"], options = {}) {
  const { child, done } = box.start(process.execPath, [OPC, "ui", ...args], options);
  const failed = done.then(({ stderr }) => Promise.reject(new Error(`opc ui ended: ${stderr}`)));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const stop = () => {
    child.kill("SIGINT");
    return done;
  };
  return { url: /http\S+/.exec(line)[0], stop };
}

export const FLOWS = {
  ".opc/flows/ship.yaml": `
    inputs: { task: string }
    steps:
      - { id: plan, agent: thinker, prompt: "\${{ inputs.task }}" }
      - { id: confirm, ask: "Build it? \${{ steps.plan.summary }}", on: { fail: plan } }
      - { id: build, agent: coder }
      - { id: tests, run: 'echo "Testing the basket"; until test -f "$HOME/go"; do sleep 0.1; done' }
      - { id: look, review: reader }`,
  ".opc/flows/ask.yaml": `
    steps:
      - { id: first, ask: Is it safe?, on: { fail: abort } }
      - { id: second, ask: Really?, on: { fail: abort } }`,
  ".opc/flows/check.yaml": `
    steps:
      - { id: start, run: "true" }
      - { id: ready, run: 'test -f "$HOME/ready"' }`,
  ".opc/flows/form.yaml": `
    steps:
      - id: size
        ask: How large?
        output:
          count: { type: integer, min: 3 }
          names: { type: [string], default: [] }
          kind: { enum: [small, very large] }
          sure: boolean
    result: \${{ steps.size.output }}`,
};
