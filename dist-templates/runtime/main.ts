/** The entry of `.opc/dist/opc.mjs`: the running commands, without the compiler. */
import { relative } from "node:path";
import { addBridgeCommand } from "./bridge/command.ts";
import { existingBuilds } from "./commands/existing-builds.ts";
import { addRuntimeCommands } from "./commands/index.ts";
import { createProgram, runProgram } from "./commands/program.ts";
import { shellWord } from "./terminal.ts";

const name = `node ${shellWord(relative(process.cwd(), process.argv[1] ?? ""))}`;
const program = createProgram(name);
addRuntimeCommands(program, existingBuilds(name));
addBridgeCommand(program);
void runProgram(program);
