import { resolve } from "node:path";
import type { Command } from "commander";
import { readText } from "#system/files.ts";

/** Only for `.claude/opc/hook`, which runs this program in its own process and gives the project by its own path. */
export function addBridgeCommand(program: Command): void {
  program.command("bridge", { hidden: true }).action(async () => {
    const { serveBridge } = await import("#hooks/bridge/index.ts");
    const reply = await serveBridge(resolve(process.argv[1] ?? "", "../../.."), readText(0));
    if (reply) process.stdout.write(JSON.stringify(reply));
  });
}
