#!/usr/bin/env node
import { runProgram } from "#cli/program.ts";
import { fullProgram } from "./program.ts";

// So that the commands of a run can call this very opc.
process.env.OPC_CLI = process.argv[1];
await runProgram(fullProgram());
