/** The entry of `.opc/dist/opc.mjs`: the running commands, without the compiler. */
import { relative } from "node:path";
import { shellWord } from "#system/terminal.ts";
import { addBridgeCommand } from "./bridge.ts";
import { existingBuilds } from "./existing-builds.ts";
import { addForwardedCommand } from "./forwarded.ts";
import { addRuntimeCommands } from "./index.ts";
import { createProgram, runProgram } from "./program.ts";

const name = `node ${shellWord(relative(process.cwd(), process.argv[1] ?? ""))}`;
const program = createProgram(name);
addRuntimeCommands(program, existingBuilds(name));
addBridgeCommand(program);
addForwardedCommand(program, "page");
void runProgram(program);
