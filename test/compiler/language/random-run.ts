/** Runs a built script against answers of every kind, which depend on nothing but the seed and the ticket. */

import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { neutralResult } from "#hosts/scripted/results.ts";
import { MAX_ATTEMPTS } from "#protocol/limits.ts";
import { loadScript } from "#protocol/port.ts";

/** Far more than any generated flow can need, so to pass it is to run for ever. */
const MAX_EFFECTS = 200_000;

function answerOf(effect, { seed, luck, costly }) {
  const bytes = createHash("sha1").update(`${seed} ${effect.ticket}`).digest();
  const any = (options, byte = 1) => options[bytes[byte] % options.length];
  const or = (good, ...bad) => (bytes[0] < luck ? good : any(bad));
  const finding = { severity: any(["critical", "warning"], 2), problem: any(["One", "Two"], 3), why: "So", fix: "Do" };
  const said = (more) => ({ reply: { summary: "Said", ...more } });
  const trouble = [{ invalid: ["No."] }, { invalid: ["No."] }, { lost: "Gone" }, { reply: { blocked: "Stuck" } }];
  const resolved = (status) =>
    said({ resolutions: Array.from({ length: effect.findings }, (_, at) => ({ finding: at + 1, status, note: "" })) });
  const exit = (code, json) => ({ code, stdout: "Out", stderr: "", printed: { json } });

  if (costly && effect.kind === "agent" && Number(effect.ticket.split("@")[1]) % MAX_ATTEMPTS !== 0) return trouble[0];
  switch (effect.purpose ?? effect.kind) {
    case "step":
      return or(said({ output: { n: 1 } }), said({ output: { n: 0 } }), ...trouble);
    case "review": {
      const [found, ungrounded] = [finding, { ...finding, why: "" }].map((one) => said({ findings: [one] }));
      return or(said({ findings: [] }), found, found, found, found, ungrounded, ungrounded, ...trouble);
    }
    case "fix":
      return bytes[4] < 128 ? resolved("fixed") : or(resolved("fixed"), resolved("blocked"), ...trouble);
    case "strategist":
      return bytes[4] < 192
        ? said({ approach: "Otherwise" })
        : any([said({ wall: "blocked" }), said({ wall: "invalid-plan" }), ...trouble]);
    case "command":
      return or(exit(0, { n: 1 }), exit(1), exit(1), exit(1), exit(127), exit(0, {}), { interrupted: true });
    case "person": {
      if (effect.wait === "ask") return { choice: any(effect.choices) };
      // A person who never gave up could keep any run going.
      if (!/@[12]$/.test(effect.ticket)) return undefined;
      return { choice: any(effect.choices.filter((choice) => choice !== "stop")), target: any(effect.targets, 2) };
    }
    default: {
      if (bytes[0] >= luck && bytes[5] < 16) return { error: "The disk is full." };
      if (effect.kind === "merge" && bytes[5] > 224) return { conflicts: ["notes.txt"] };
      return neutralResult(effect, bytes[6] < 64 ? [] : undefined);
    }
  }
}

/**
 * `luck` is from 0 to 256, and with `costly` every agent needs all its tries. `next` takes the effect to answer next out
 * of those that are open.
 */
export async function randomRun(source, chance, next = (open) => open.shift()) {
  const run = { effects: [], unanswered: 0, trace: undefined, outcome: undefined };
  const open = [];
  const ended = loadScript(source)({
    run: { id: "run", dir: "/artifacts" },
    inputs: { flag: chance.seed % 2 === 0 },
    watch: (trace) => Object.assign(run, { trace }),
    perform: (effect) => new Promise((settle) => open.push({ effect, settle })),
  }).then((outcome) => Object.assign(run, { outcome }));

  for (await setImmediate(); open.length > 0; await setImmediate()) {
    const { effect, settle } = next(open);
    if (run.effects.push(effect) > MAX_EFFECTS) throw new Error(`The run does not end. It is at ${effect.address}.`);
    const answer = answerOf(effect, chance);
    if (answer) settle(answer);
    else run.unanswered += 1;
  }
  await Promise.race([ended, setImmediate()]);
  return run;
}
