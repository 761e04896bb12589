import { describe, expect, test } from "vitest";
import { APP, GET, liveServers, SERVER_FILES, startedServers } from "./server.ts";
import { builtOnce, lingering, until } from "./support.ts";

const log = (text) => ({ run: `echo ${text} >> ../log` });
const flows = {
  fresh: {
    services: APP,
    steps: [GET, GET, { run: "echo two > app.txt" }, GET, { run: 'kill -9 $(ls "$HOME/servers") || true' }, GET],
  },
  built: {
    services: { app: { run: "node serve.mjs out/app.txt", ready: "URL=http://127.0.0.1:$PORT node get.mjs" } },
    steps: [
      { run: "mkdir out; echo old > out/app.txt" },
      { uses: "app", gate: { checks: [{ run: "cp app.txt out/" }, { run: GET.run, env: GET.env }] } },
    ],
  },
  copies: {
    services: APP,
    steps: [
      {
        each: ["a", "b"],
        concurrency: 2,
        isolate: "worktree",
        uses: "app",
        steps: [
          { run: 'echo "$ITEM" > app.txt', env: { ITEM: "${{ item }}" } },
          { run: `${GET.run}; echo one > app.txt`, env: GET.env },
        ],
      },
      { run: 'for pid in $(ls "$HOME/servers"); do ! grep -qs serve.mjs /proc/$pid/cmdline || exit 1; done' },
    ],
  },
  dies: {
    services: { app: { run: 'echo "No route to $API_TOKEN"; exit 3', env: { API_TOKEN: "${{ run.id }}-k9Xq" } } },
    steps: [GET],
  },
  deaf: { services: { app: { run: "PORT=0 node serve.mjs", timeout: "1s" } }, steps: [GET] },
  chat: {
    services: APP,
    steps: [
      { id: "check", ...GET, run: "node get.mjs | grep two", fix: "coder" },
      { ask: "Good?", uses: "app" },
      { run: "false" },
    ],
  },
  outer: { steps: [{ flow: "inner" }, { agent: "reader" }] },
  reusing: { services: APP, steps: [{ flow: "twice", uses: "app" }] },
  twice: { steps: ["one", "two"].map((id) => ({ id, ...log("ran"), reuse: true })) },
  inner: { services: APP, steps: [GET] },
  long: {
    services: APP,
    steps: [{ steps: [{ run: lingering("pid"), uses: "app" }], finally: [log("inner")] }, log("never")],
    finally: [
      { agent: "reader" },
      { run: 'echo "$VERDICT" >> ../log', env: { VERDICT: "${{ outcome.verdict }}" } },
      GET,
    ],
  },
  closing: {
    steps: [log("work")],
    finally: [log("first"), { agent: "reader" }, { ...log("publish"), if: "outcome.verdict == 'pass'" }, log("last")],
  },
};
const clone = builtOnce({
  ...SERVER_FILES,
  ".gitignore": "out/\n",
  ...Object.fromEntries(Object.entries(flows).map(([name, flow]) => [`.opc/flows/${name}.yaml`, flow])),
});
const served = async (prompt) => (await fetch(/app: (http\S+)/.exec(prompt)[1])).text();

describe("a service", () => {
  test("is started again only when the files have changed or it has died, and ends with the run", () => {
    const p = clone();
    expect(p.json(["run", "fresh"]).status).toBe("done");
    expect([p.read("../seen"), startedServers(p).length, liveServers(p)]).toEqual(["one\none\ntwo\ntwo\n", 3, []]);
  });

  test("does not serve an old build that git ignores to the next check of the same gate", () => {
    const p = clone();
    expect([p.json(["run", "built"]).status, p.read("../seen")]).toEqual(["done", "one\n"]);
  });

  test("is separate for each copy, and ends with that copy", () => {
    const p = clone();
    expect(p.json(["run", "copies"]).status).toBe("done");
    expect(p.read("../seen").split("\n").sort()).toEqual(["", "a", "b"]);
  });

  test("that exits blocks the step, with its log redacted", () => {
    const p = clone();
    const [{ kind, reason, findings }] = p.json(["run", "dies"]).waiting;
    expect([kind, reason]).toEqual(["blocked", 'The service "app" exited with 3 before it was ready.']);
    expect(findings[0].problem).toContain("No route to [redacted]");
    expect([p.exec("grep", ["-rl", "k9Xq", ".opc/runs"]).stdout, p.exists("../seen")]).toEqual([
      `.opc/runs/${p.runs()[0]}/script.js\n`,
      false,
    ]);
  });

  test("that does not listen in time blocks the step, and is ended", () => {
    const p = clone();
    expect(p.json(["run", "deaf"]).waiting[0].reason).toMatch(/was not ready after 1.*nothing listens on 127/);
    expect(liveServers(p)).toEqual([]);
  });

  test("in a chat outlives each command, is there for a question, and ends at a halt", async () => {
    const p = clone();
    const [fix] = p.json(["start", "chat"]).work;
    p.write("app.txt", "two\n");
    p.json(["next"]);
    expect(await served(fix.prompt)).toBe("one\n");

    process.kill(liveServers(p)[0], "SIGKILL");
    p.json(["next"]);
    expect(await served(fix.prompt)).toBe("two\n");

    const { waiting } = p.submit(fix, { resolutions: [{ finding: 1, status: "fixed", note: "Done." }] });
    process.kill(liveServers(p)[0], "SIGKILL");
    p.json(["next"]);
    p.json(["decide", "approve"]);
    expect(await served(waiting[0].reason)).toBe("two\n");
    expect([p.json(["next"]).waiting[0].kind, liveServers(p)]).toEqual(["verdict", []]);
  });

  test("of an included flow ends with that flow", () => {
    const p = clone();
    expect([p.json(["start", "outer"]).work.length, p.read("../seen"), liveServers(p)]).toEqual([1, "one\n", []]);
  });

  test("keeps a pass from being reused, in an included flow too", () => {
    const p = clone();
    expect([p.json(["run", "reusing"]).status, p.read("../log")]).toEqual(["done", "ran\nran\n"]);
  });

  test("ends on Ctrl-C", async () => {
    const p = clone();
    const { child, done } = p.startOpc(["run", "long", ...p.scenario()]);
    await until(() => p.exists("../pid"));
    child.kill("SIGINT");
    await done;
    expect([startedServers(p).length, liveServers(p), p.exists("../log")]).toEqual([1, [], false]);
  });
});

describe("`opc stop`", () => {
  test("ends the step, runs each `finally` once from the inside out, and leaves no server", async () => {
    const p = clone();
    const { done } = p.startOpc(["run", "long", ...p.scenario()]);
    await until(() => p.exists("../pid"));
    expect([p.json(["status"]).status, liveServers(p).length]).toEqual(["working", 1]);

    const stopped = await p.startOpc(["stop", "--reason", "Enough", "--json"]).done;
    expect(JSON.parse(stopped.stdout)).toMatchObject({ status: "stopped", reason: "Enough", used: { agents: 0 } });
    expect([p.read("../log"), p.read("../seen"), liveServers(p)]).toEqual(["inner\nblocked\n", "one\n", []]);
    expect((await done).exit).toBe(1);
  });

  test("inside a `finally` goes on without its agent, and repeats nothing", () => {
    const p = clone();
    p.json(["start", "closing"]);
    expect([p.json(["stop"]).status, p.read("../log")]).toEqual(["stopped", "work\nfirst\nlast\n"]);
  });
});
