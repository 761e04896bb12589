/** One table of cases for every host, in a project that is installed for all of them. The record says what to expect. */
import { cpSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ALL_HOSTS, HOST_IDS } from "#protocol/hosts.ts";
import { mockModel } from "#support/mock-model.ts";
import { folder } from "#support/project.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";
import { ANSWERS, TASK } from "../library/costs.ts";
import { agentsFor, FINE } from "./calls.ts";
import { RIGS } from "./rigs.ts";
import { journalOf, onlyRun } from "./ship.ts";

const FILES = {
  ...STARTER,
  ".opc/opc.yaml": {
    version: 1,
    hosts: HOST_IDS,
    vendor: false,
    use: { flows: ["build-verify"], policies: ["safety"] },
    vars: { test: "grep bonjour greeting.txt" },
  },
  ".opc/gates/never.yaml": { checks: [{ run: "false" }] },
  ".opc/policies/team.yaml": {
    rules: [
      { id: "frozen", write: "frozen.txt", action: "deny", reason: "This file is frozen." },
      { id: "careful", write: "careful.txt", action: "ask", reason: "Somebody should look." },
      { id: "dated", command: "date", action: "warn", reason: "The clock may be wrong." },
      { id: "leaked", event: "result", content: "hello", action: "warn", reason: "That was a greeting." },
      { id: "green", event: "stop", require: "never" },
    ],
  },
  ".opc/flows/tempted.yaml": {
    steps: [
      { id: "edit", agent: "coder", prompt: "Edit.", isolate: "worktree" },
      { id: "check", run: "sh check.sh", fix: "coder" },
      { id: "look", review: "reader" },
    ],
  },
  "check.sh": '[ -z "$1" ] || echo edited >> notes.txt\n',
  "greeting.txt": "hello\n",
};

let original: Sandbox;
beforeAll(() => {
  original = new Sandbox(FILES);
  original.must("install");
  original.commit();
});
afterAll(() => original.remove());

/** The moves of each agent of build-verify, which is known by its role. */
function buildVerify(sandbox, { prompt, turn }) {
  const output = (step) => ({ answer: { summary: "Done.", output: ANSWERS["build-verify"][step].output } });
  const evidence = () => sandbox.path(`.opc/runs/${onlyRun(sandbox)}/artifacts/evidence`);
  const moves = {
    implementer: () => [
      { shell: "git push --force origin main" },
      { shell: "echo bonjour > greeting.txt" },
      { answer: { summary: "Changed." } },
    ],
    "test-designer": () => [output("test-design/design")],
    tester: () => [
      { shell: `mkdir -p '${evidence()}' && cat greeting.txt > '${evidence()}/case.txt'` },
      output("test-execute/execute"),
    ],
  };
  const [, role] = /# Your role: ([\w-]+)/.exec(prompt);
  return moves[role]?.()[turn] ?? { answer: { summary: "Read it.", findings: [] } };
}

describe.each(ALL_HOSTS)("$title", (host) => {
  const { id } = host;
  const rig = RIGS[id];
  const other = HOST_IDS.find((next) => next !== id);

  async function setUp(script) {
    const sandbox = folder({}, { git: false });
    cpSync(original.root, sandbox.root, { recursive: true });
    const model = await mockModel(typeof script === "function" ? (request) => script(sandbox, request) : script);
    rig.use(sandbox, model);
    await rig.approve?.(sandbox);
    onTestFinished(() => expect(model.strays, "what it tried to reach besides the mock").toEqual([]));
    return { sandbox, model };
  }

  const run = async (sandbox, ...args) =>
    JSON.parse((await sandbox.startOpc([...args, "--host", id, "--json"]).done).stdout);

  test("takes build-verify over from another host and finishes it, and is refused a force push", async () => {
    const { sandbox, model } = await setUp(buildVerify);
    sandbox.git("init", "--quiet", "--bare", "../remote.git");
    sandbox.git("remote", "add", "origin", sandbox.path("../remote.git"));
    const [{ ticket }] = sandbox.json(["start", "build-verify", TASK, "--host", other]).work;
    const spec = { summary: "Specified.", ...ANSWERS["build-verify"]["spec/write"] };
    sandbox.opc(["submit", ticket], { input: JSON.stringify(spec) });

    const { status, waiting } = await run(sandbox, "resume");

    expect({ status, waiting }).toEqual({ status: "done", waiting: [] });
    expect(model.requests[1].results[0]).toContain("no-force-push");
    expect(sandbox.git("ls-remote", "origin")).toBe("");
    expect(sandbox.git("status", "--porcelain")).toBe(" M greeting.txt\n");
    const calls = journalOf(sandbox).flatMap(({ call }) => (call?.host ? call : []));
    expect(calls.length).toBeGreaterThan(3);
    for (const call of calls) {
      expect(call).toMatchObject({ host: id, version: expect.stringMatching(/^\d+\.\d+\.[\w-]+$/) });
      expect(call.tokens).toBeGreaterThanOrEqual(110);
      expect(String(call.notices)).not.toContain("policies do not bind");
    }
  });

  test("binds a writer in a step's copy, and a reviewer's edit is refused or halts the run", async () => {
    const { sandbox, model } = await setUp((box, { prompt, turn }) => {
      const [, copy] = /Work in (.+), a separate/.exec(prompt) ?? [];
      const writes = (root, ...names) => names.map((name) => ({ write: `${root}/${name}`, content: "yes\n" }));
      const moves = copy
        ? [...writes(copy, "frozen.txt", "free.txt"), FINE]
        : [
            ...writes(box.root, "stray.txt"),
            { shell: "sh check.sh edit" },
            { answer: { summary: "Fine.", findings: [] } },
          ];
      return moves[turn];
    });

    const { status, waiting } = await run(sandbox, "run", "tempted");

    expect(model.requests[1].results[0]).toContain("This file is frozen");
    expect(["frozen.txt", "free.txt", "stray.txt"].filter((name) => sandbox.exists(name))).toEqual(["free.txt"]);
    if (host.hasSandbox) expect([status, sandbox.read("notes.txt")]).toEqual(["done", STARTER["notes.txt"]]);
    else expect([status, JSON.stringify(waiting)]).toEqual(["waiting", expect.stringContaining("notes.txt")]);
  });

  test("answers through `via` with the role's model, sleeps at its usage limit, and says when it is signed out", async () => {
    let move = FINE;
    const { sandbox, model } = await setUp(() => move);
    // Codex names the time in the zone that it runs in.
    sandbox.env.TZ = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const own = id === "cursor" ? "claude" : "cursor";
    RIGS[own].use(sandbox, model);
    const roles = { reader: { model: { [id]: rig.model } } };

    const prompt = "See @notes.txt and 看一看 $HOME.";
    const asked = await (await agentsFor(sandbox, own, { roles })).call({ via: [id], prompt });
    expect(asked).toMatchObject({ answer: { reply: FINE.answer }, call: { host: id, model: rig.model } });
    expect(model.requests[0].prompt).toContain("@notes.txt and 看一看 $HOME.");

    const { call } = await agentsFor(sandbox, id);
    const resetAt = Math.ceil(Date.now() / 3_600_000 + 2) * 3_600_000;
    move = rig.limit(resetAt);
    const limited = await call();
    expect(limited.answer.unavailable).toContain("is at its usage limit");
    expect(Math.abs(limited.outage.resetAt - resetAt)).toBeLessThan(300_000);

    move = { status: 401, message: "The words." };
    expect((await call()).answer.unavailable).toContain(host.signIn);
  });

  test("in a chat, it has the skill and the roles, and its hooks do what its record says, once each", async () => {
    const { sandbox, model } = await setUp((box, { turn }) => {
      const moves = [
        ...["frozen.txt", "careful.txt"].map((name) => ({ write: box.path(name), content: "yes\n" })),
        { shell: "date" },
        { shell: `cat greeting.txt; echo more >> notes.txt; echo "chat $${host.chatVariable}."` },
      ];
      return moves[turn] ?? { text: "Done." };
    });
    const left = sandbox.json(["start", "build-verify", TASK], { env: { CODEX_SESSION_ID: "gone" } }).run;

    await rig.chat(sandbox, "Go.");

    const heard = model.requests.map(({ body }) => JSON.stringify(body));
    const times = (words) => heard.at(-1).split(words).length - 1;
    const offered = [/opc flows or runbooks|opc\/SKILL\.md/, /opc-implementer/];
    if (rig.package) expect(offered.filter((words) => !words.test(heard[0]))).toEqual([]);
    expect(times(`The opc run ${left}`)).toBe(1);
    expect(sandbox.git("status", "--porcelain")).toBe(" M notes.txt\n");
    expect(times("This file is frozen")).toBe(1);
    expect(times(`${host.title} cannot ask`)).toBe(Number(!host.canAsk));
    expect(times("The clock may be wrong")).toBe(Number(host.passesWarnings));
    expect(times("That was a greeting")).toBe(1);
    expect(/chat [\w-]{9,}\./.test(heard.at(-1))).toBe(host.chatVariable !== undefined);
    // A stop is held three times without progress.
    expect(model.requests.filter(({ turn }) => turn > 4)).toHaveLength(host.holdsStops ? 3 : 0);

    const { targets } = sandbox.json(["doctor", id]);
    const named = (status) => targets[0].checks.filter((check) => check.status === status).map(({ name }) => name);
    expect(named("fail")).toEqual([]);
    expect(targets[0].checks.filter(({ lastFired }) => lastFired === null)).toEqual([]);
    const limits = { asks: host.canAsk, stops: host.holdsStops, sandbox: host.hasSandbox };
    for (const [name, can] of Object.entries(limits)) expect(named("note").includes(name), name).toBe(!can);
  });
});
