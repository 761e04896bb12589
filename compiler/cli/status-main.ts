/** The entry of `dist/status.cjs`. Prompts and scripts poll `opc status`, and one small file starts soonest. */
import { createProgram, runProgram } from "#cli/program.ts";
import { addStatusCommand } from "#cli/running/index.ts";

const program = createProgram("opc");
addStatusCommand(program, { program: "opc" });
void runProgram(program);
