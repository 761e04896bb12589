#!/usr/bin/env node
import { runProgram } from "#cli/program.ts";
import { fullProgram } from "./program.ts";

await runProgram(fullProgram());
