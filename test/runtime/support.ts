import { cpSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { openRun } from "#runtime/runs/open.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";

/** A project as a clone has it: built, and run through its own bundled runtime. */
class Clone extends Sandbox {
  runtime = this.path(".opc/dist/opc.mjs");

  override opc(args, options?) {
    return this.exec(process.execPath, [this.runtime, ...args], options);
  }

  override startOpc(args, options?) {
    const started = this.start(process.execPath, [this.runtime, ...args], options);
    onTestFinished(() => void started.child.kill("SIGKILL"));
    return started;
  }

  /** The option that has a scenario answer for the agents. */
  scenario(answers = {}, more = {}) {
    this.write("../scenario.json", { answers, ...more });
    return ["--scenario", this.path("../scenario.json")];
  }

  submit({ ticket }, answer = {}, options = {}) {
    return this.json(["submit", ticket], { input: JSON.stringify({ summary: "Done.", ...answer }), ...options });
  }

  runs() {
    return this.exists(".opc/runs")
      ? readdirSync(this.path(".opc/runs"))
          .filter((name) => /^\d/.test(name))
          .sort()
      : [];
  }

  journalFile(run = this.runs().at(-1)) {
    return `.opc/runs/${run}/journal.jsonl`;
  }

  entries(run?) {
    return this.read(this.journalFile(run))
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }

  summary(run) {
    return JSON.parse(this.read(`.opc/runs/${run}/summary.json`));
  }

  /** Makes a run look as if nothing had happened in it for this long. */
  idle(run, minutes) {
    const active = new Date(Date.now() - minutes * 60_000).toISOString();
    this.write(`.opc/runs/${run}/summary.json`, { ...this.summary(run), active });
  }

  /** Opens a run in this process. */
  open(name, { inputs = {}, mode = { way: "headless" }, ...more } = {}) {
    const workflow = JSON.parse(this.read(".opc/dist/manifest.json")).workflows[name];
    return openRun(this.root, { workflow, source: this.read(`.opc/dist/${workflow.script}`), inputs, mode, ...more });
  }
}

/** Builds a project once for a file of tests, and gives a function that makes a committed copy for one test. */
export function builtOnce(files) {
  let built: Sandbox;
  beforeAll(() => {
    built = new Sandbox({ ...STARTER, ...files }, { git: false });
    built.must("build");
  });
  afterAll(() => built.remove());
  return () => {
    const clone = new Clone({}, { git: false });
    onTestFinished(() => clone.remove());
    cpSync(built.root, clone.root, { recursive: true, filter: (path) => !path.endsWith("hosts.cache") });
    clone.git("init", "--quiet", "--initial-branch=main");
    clone.commit();
    return clone;
  };
}

/** Options for a command that this actor runs. */
export const as = (actor, options = {}) => ({ env: { OPC_ACTOR: actor }, ...options });

/** A command that says it has begun, by its process id in `file`, and then stays until it is ended. */
export const lingering = (file) =>
  `echo $$ > "$HOME/${file}.new"; mv "$HOME/${file}.new" "$HOME/${file}"; exec sleep 170`;

export async function until(condition, pause = 20) {
  while (!condition()) await sleep(pause);
}

export const finding = (severity, problem) => ({
  severity,
  problem,
  location: "notes.txt:1",
  why: "It misleads.",
  fix: "Reword it.",
});
