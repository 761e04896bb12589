#!/usr/bin/env node
import { createRequire } from "node:module";

if (process.argv[2] === "status") createRequire(import.meta.url)("./status.cjs");
else await (await import("./program.ts")).runFullProgram();
