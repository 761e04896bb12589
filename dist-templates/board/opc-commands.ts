/** Runs opc's own commands for the board. Each has a process of its own, so closing the board never cuts a run off. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJson } from "#protocol/json.ts";
import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import type { Run } from "#runtime/runs/run.ts";
import { explainError, OpcError } from "#system/errors.ts";
import { readText } from "#system/files.ts";

/** An `opc run` that asks at its terminal notices a decision within this time, and goes on by itself. */
const TERMINAL_MS = 1200;
const RESUME_LOG = "resume.log";

/** A chat's run is for its chat, and a scripted one must not get real agents. */
export function canResume({ progress: { mode }, workflow }: Run): boolean {
  return workflow.kind !== "gate" && (mode.way === "headless" || mode.scenario !== undefined);
}

export class OpcCommands {
  readonly #root: string;
  readonly #resuming = new Set<string>();
  /** Runs that were decided on since their process began. It may have been on its way out by then. */
  readonly #again = new Set<string>();
  readonly #problems = new Map<string, string>();

  constructor(root: string) {
    this.#root = root;
  }

  /** `args` must hold `--json`. Rejects with the command's own error. */
  async run(args: string[]): Promise<void> {
    const child = spawn(process.execPath, [process.argv[1] ?? "", ...args], {
      cwd: this.#root,
      detached: true,
      windowsHide: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [printed, [exit]] = await Promise.all([text(child.stdout), once(child, "close")]);
    if (exit === 0) return;
    const { error } = (parseJson(printed) ?? {}) as { error?: { code: string; message: string } };
    throw new OpcError(error?.code ?? "internal", error?.message ?? `opc ${args[0]} ended with ${exit}.`);
  }

  isResuming(id: string): boolean {
    return this.#resuming.has(id);
  }

  /** Why the last `resume` of this run did not get on. */
  problemOf(id: string): string | undefined {
    return this.#problems.get(id);
  }

  /** Returns at once. It does nothing where another process takes the run on. */
  resume(run: Run): void {
    const { id } = run;
    const isWatched = this.#resuming.has(id);
    this.#resuming.add(id);
    this.#problems.delete(id);
    this.#again.add(id);
    if (isWatched) return;
    void this.#keepResuming(run)
      .catch((error) => this.#problems.set(id, explainError(error).message))
      .finally(() => this.#resuming.delete(id));
  }

  async #keepResuming(run: Run): Promise<void> {
    while (this.#again.delete(run.id)) {
      await sleep(TERMINAL_MS);
      await run.refresh();
      if (run.status === "working" && !run.progress.paused && !isDrivenHeadless(run)) await this.#resumeOnce(run);
    }
  }

  async #resumeOnce({ id, root, folder, progress: { mode } }: Run): Promise<void> {
    const file = join(folder, RESUME_LOG);
    const log = openSync(file, "w");
    const scenario = mode.scenario === undefined ? [] : ["--scenario", resolve(root, mode.scenario)];
    const child = spawn(process.execPath, [process.argv[1] ?? "", "resume", "--run", id, ...scenario], {
      cwd: root,
      detached: true,
      windowsHide: true,
      stdio: ["ignore", "ignore", log],
    });
    closeSync(log);
    child.unref();
    await once(child, "close");
    const problem = /^error: (.*)/ms.exec(readText(file))?.[1];
    if (problem) throw new OpcError("not-resumed", problem.trim());
  }
}
