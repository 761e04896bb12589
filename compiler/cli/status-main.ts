/** The entry of `dist/status.cjs`. Prompts and scripts poll `opc status`, and one small file starts soonest. */
import { createProgram, runProgram } from "../../dist-templates/runtime/commands/program.ts";
import { addStatusCommand } from "../../dist-templates/runtime/commands/running/index.ts";

const program = createProgram("opc");
addStatusCommand(program, { program: "opc" });
void runProgram(program);
