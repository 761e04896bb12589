/** A team in a sandbox: a project with an `origin`, a state remote, Temporal's real server and worker processes. */
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "#fleet/dev.ts";
import { findProgram } from "#support/programs.ts";
import { REPOSITORY, Sandbox, STARTER } from "#support/sandbox.ts";
import { acceptsConnections, freePort } from "#system/ports.ts";

export const PACKAGES = join(REPOSITORY, "test/fleet/packages/node_modules");
export const TEMPORAL = existsSync(join(PACKAGES, "@temporalio/worker")) ? findProgram("temporal") : undefined;

/**
 * Stands in for Claude Code. It notes its start and end in `~/calls`, and does what the prompt's `DO:` line says.
 * Each call costs a dollar.
 */
const AGENT = `
case "$1" in --version) echo 2.1.0; exit;; auth) echo '{"loggedIn":true}'; exit;; esac
run=$(basename "$(dirname "$OPC_ARTIFACTS")")
note() { echo "$1 $run $OPC_TICKET $(date +%s%3N)" >> "$HOME/calls"; }
note start
prompt=$(tee -a "$HOME/prompts")
eval "$(printf '%s\\n' "$prompt" | sed -n 's/^DO: //p')" >&2
note end
echo '{"type":"result","subtype":"success","structured_output":{"summary":"Done."},"total_cost_usd":1}'`;

/** A shell command that adds the run's id to a file in the home folder. */
export const counting = (name) => `basename "$(dirname "$OPC_ARTIFACTS")" >> "$HOME/${name}"`;
/** A shell command that lasts until a file in the home folder exists. */
export const holding = (name) => `until [ -e "$HOME/${name}" ] || [ ! -d "$HOME" ]; do sleep 0.1; done`;

export class Team extends Sandbox {
  state = join(this.home, "state.git");
  origin = join(this.home, "origin.git");
  workers = [];
  server;
  port;

  constructor(files = {}, settings = {}) {
    super({ ...STARTER, ...files }, { git: false });
    for (const remote of [this.state, this.origin])
      this.git("init", "--quiet", "--bare", "--initial-branch=main", remote);
    this.git("init", "--quiet", "--initial-branch=main");
    this.git("remote", "add", "origin", this.origin);
    this.addProgram("claude", AGENT);
    this.env.NODE_PATH = PACKAGES;
    this.configure(settings);
  }

  /** Writes the settings, builds, commits and pushes. */
  configure({ fleet = {}, ...settings } = {}) {
    this.write(".opc/opc.yaml", { version: 1, hosts: ["claude"], ...settings, fleet: { state: this.state, ...fleet } });
    this.must("build");
    this.commit();
    this.git("push", "--quiet", "origin", "main");
  }

  /** Another clone, as the options that run a command there. */
  clone(name) {
    this.git("clone", "--quiet", this.origin, join(this.home, name));
    return { cwd: join(this.home, name) };
  }

  async startServer() {
    this.port ??= await freePort();
    this.env.TEMPORAL_ADDRESS = `127.0.0.1:${this.port}`;
    this.env.PATH += `:${dirname(TEMPORAL)}`;
    this.server = startServer(TEMPORAL, this.port, join(this.home, "server"));
    await this.until("the server listens", () => acceptsConnections(this.port));
    await this.withClient((client) =>
      this.until("the server serves", () =>
        client.workflowService.describeNamespace({ namespace: "default" }).catch(() => false),
      ),
    );
  }

  async killServer() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  async withClient(work) {
    const { Client, Connection } = createRequire(join(PACKAGES, "x"))("@temporalio/client");
    const connection = Connection.lazy({ address: this.env.TEMPORAL_ADDRESS });
    return work(new Client({ connection })).finally(() => connection.close());
  }

  startWorker(...args) {
    const worker = { ...this.startOpc(["fleet", "worker", ...args]), log: "" };
    worker.child.stderr.on("data", (text) => (worker.log += text));
    this.workers.push(worker);
    return worker;
  }

  async readyWorker(...args) {
    const worker = this.startWorker(...args);
    await this.until("a worker is ready", () => worker.log.includes("is ready") || worker.child.exitCode !== null);
    if (worker.child.exitCode !== null) throw new Error(worker.log);
    return worker;
  }

  /** The signal goes to the worker and its git processes. Agents and commands have groups of their own. */
  signal({ child }, signal) {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, signal);
  }

  async endWorkers() {
    for (const { child } of this.workers) child.kill("SIGTERM");
    await Promise.all(this.workers.map(({ done }) => done));
    this.workers = [];
  }

  /** The runs' cards, read from the state remote without opc. */
  cards(state = this.state) {
    const lines = this.git("--git-dir", state, "for-each-ref", "--format=%(subject)", "refs/opc/cards").split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line).card);
  }

  stored(run, path) {
    return this.git("--git-dir", this.state, "show", `refs/opc/runs/${run}:${path}`);
  }

  lines(name) {
    return this.exists(`../${name}`) ? this.read(`../${name}`).split("\n").filter(Boolean) : [];
  }

  calls(kind = "start") {
    const all = this.lines("calls").map((line) => line.split(" "));
    return all.filter(([first]) => first === kind).map(([, run, ticket, at]) => ({ run, ticket, at: Number(at) }));
  }

  submit(flow, ...args) {
    const queued = this.json(["fleet", "submit", flow, ...args]);
    if (queued.exit !== 0) throw new Error(queued.error.message);
    return queued.run ?? queued.runs.map(({ run }) => run);
  }

  submitEach(flow, batch, lines) {
    this.write(`../${batch}.jsonl`, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    return this.submit(flow, "--each", `../${batch}.jsonl`);
  }

  /** Waits until the run's card passes `test`, or has that status, and no worker has it. */
  reaches(run, test) {
    const passes = typeof test === "string" ? (card) => card.status === test : test;
    return this.until(`run ${run} is ${test}`, () =>
      this.cards().find((card) => card.run === run && !card.worker && passes(card)),
    );
  }

  /** The limit only catches a hang. */
  async until(what, look, limitMs = 150_000) {
    for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(150)) {
      const found = await look();
      if (found) return found;
      if (this.workers.some(({ log }) => /could not go on\. (?!vars\.setup)/.test(log))) break;
    }
    const logs = this.workers.map(({ log }) => log.slice(-3000)).join("\n");
    throw new Error(`It never came about that ${what}.\n${logs}\n${JSON.stringify(this.cards().slice(-8))}`);
  }

  async end() {
    for (const worker of this.workers) this.signal(worker, "SIGKILL");
    await this.killServer();
    this.remove();
  }
}
