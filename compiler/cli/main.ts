#!/usr/bin/env node
import { runProgram } from "../../dist-templates/runtime/commands/program.ts";
import { fullProgram } from "./program.ts";

await runProgram(fullProgram());
