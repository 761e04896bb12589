#!/usr/bin/env node
import { createRequire } from "node:module";

// Two commands must feel instant, so each has a small bundle of its own.
const load = createRequire(import.meta.url);
const [command, ...rest] = process.argv.slice(2);
const unchanged: string | undefined =
  command === "build" && rest.length === 0 ? load("./build.cjs").unchangedBuild() : undefined;

if (unchanged !== undefined) console.log(unchanged);
else if (command === "status") load("./status.cjs");
else await (await import("./program.ts")).runFullProgram();
