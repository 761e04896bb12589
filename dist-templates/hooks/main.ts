/** `node hook EVENT HOST` or `node hook bridge`, with the host's payload on stdin. Bundled as CommonJS, for speed. */
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { HOOK_EVENTS, type HookEvent } from "#protocol/hook-events.ts";
import { HOST_IDS, HOSTS, type HostId } from "#protocol/hosts.ts";
import { loadWithCache } from "#system/code-cache.ts";
import { readText } from "#system/files.ts";
import { HOOK_CODE, SAMPLE_VARIABLE } from "./installed.ts";
import type * as Code from "./respond.ts";

/** Judging this compiles the shell parser and the matcher, whichever call came first. */
const REHEARSAL = { command: 'cd a && git -C . log "$(cat b)" | tee .opc/runs/c' };

const OLDEST_NODE = 20;

async function answer(event: HookEvent, host: HostId, folder: string): Promise<void> {
  // Compiling takes longer than judging. The cache is code too, so it must not lie where an agent may write.
  const { exports, renewCache } = loadWithCache(join(folder, HOOK_CODE), require);
  const { respondTo } = exports as typeof Code;
  const reply = await respondTo(event, host, folder, readText(0));
  if (reply) writeFileSync(1, `${JSON.stringify(reply)}\n`);
  if (!renewCache || process.env[SAMPLE_VARIABLE]) return;
  process.env[SAMPLE_VARIABLE] = "1";
  const { name, input } = HOSTS[host].callKeys;
  await respondTo("guard", host, folder, JSON.stringify({ [name]: "Bash", [input]: REHEARSAL }));
  renewCache();
}

const [, program = "", ...args] = process.argv;
const event = HOOK_EVENTS.find((name) => name === args[0]);
const host = HOST_IDS.find((id) => id === args[1]);

if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
  // The script that started this then looks for a newer Node.
  console.error(`Node ${process.versions.node} is too old for opc's hooks.`);
  process.exitCode = 1;
} else if (args[0] === "bridge") {
  import("./bridge/start.ts").then(({ startBridge }) => startBridge(join(program, "../../.."), require));
} else if (event && host) {
  // A guard's work is all done by then, and Node takes longer to wind down than to exit.
  answer(event, host, dirname(program)).then(() => event === "guard" && process.exit());
} else {
  console.error(`Usage: node hook ${HOOK_EVENTS.join("|")} ${HOST_IDS.join("|")} < payload.json`);
  process.exitCode = 2;
}
