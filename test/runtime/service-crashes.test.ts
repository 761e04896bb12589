import { expect, test } from "vitest";
import { decide } from "#runtime/runs/decide.ts";
import { killOften } from "./kill-often.ts";
import { APP, GET, liveServers, SERVER_FILES, startedServers } from "./server.ts";
import { builtOnce, lingering, until } from "./support.ts";

const mark = (name) => ({ id: name, run: `echo "$RUN ${name}" >> ../log`, env: { RUN: "${{ run.id }}" } });
const serves = (text) => ({ uses: "app", gate: { checks: [{ run: `node get.mjs | grep ${text}`, env: GET.env }] } });
const clone = builtOnce({
  ...SERVER_FILES,
  ".opc/flows/serve.yaml": {
    services: APP,
    steps: [
      { gate: { checks: [{ run: "echo one > app.txt" }] } },
      { ...mark("seed"), uses: "app" },
      serves("one"),
      { gate: { checks: [{ run: "echo two > app.txt" }] } },
      serves("two"),
    ],
    finally: [{ ...mark("down"), uses: "app" }, mark("clean")],
  },
  ".opc/flows/hang.yaml": {
    services: APP,
    steps: [{ agent: "reader", uses: "app" }],
    finally: [{ run: lingering("pid") }],
  },
});

test("kill -9 at seeded points leaves no server after the next command, and repeats no `run` step", async () => {
  const p = clone();
  await killOften(p, "serve", p.scenario(), { kills: 16, bytes: 2000, ms: 150 }, async (run) => {
    p.json(["status", "--run", run.id]);
    expect(liveServers(p)).toEqual([]);
    for (const { kind, findings } of run.waits) {
      expect([kind, findings[0].problem]).toEqual(["blocked", expect.stringContaining("was cut off")]);
      await decide(run, { choice: "skip", note: "Cut off" });
    }
  });

  const marks = p.read("../log").trimEnd().split("\n");
  expect(new Set(marks).size).toBe(marks.length);
  expect(startedServers(p).length).toBeGreaterThan(2 * p.runs().length);
  for (const id of p.runs()) expect(p.json(["status", "--run", id]).path).toContain("finally/clean");
}, 600_000);

test("a stop that was killed is finished by the next, which does not run the cut-off command again", async () => {
  const p = clone();
  p.json(["start", "hang"]);
  const { child, done } = p.startOpc(["stop"]);
  await until(() => p.exists("../pid"));
  const pid = p.read("../pid");
  child.kill("SIGKILL");
  await done;

  const { status, notices } = p.json(["stop"]);
  expect([status, p.read("../pid"), liveServers(p)]).toEqual(["stopped", pid, []]);
  expect(notices.join()).toMatch(/did not get to its end.*cut off/);
});
