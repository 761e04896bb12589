/** `node hook.cjs EVENT HOST`, with the host's payload on stdin. It is bundled as CommonJS, which starts sooner. */
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { HOST_IDS } from "../../protocol/hosts.ts";
import { readText } from "../files.ts";
import { HOOK_EVENTS } from "./installed.ts";
import { respondTo } from "./respond.ts";

const [, program = "", ...args] = process.argv;
const event = HOOK_EVENTS.find((name) => name === args[0]);
const host = HOST_IDS.find((id) => id === args[1]);

if (event && host) {
  respondTo(event, host, dirname(program), readText(0)).then((reply) => {
    if (reply) writeFileSync(1, `${JSON.stringify(reply)}\n`);
    // The host is waiting, and an orderly shutdown takes a few milliseconds.
    process.exit(0);
  });
} else {
  console.error(`Usage: node hook.cjs ${HOOK_EVENTS.join("|")} ${HOST_IDS.join("|")} < payload.json`);
  process.exitCode = 2;
}
