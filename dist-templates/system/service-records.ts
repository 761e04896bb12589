/**
 * The services that may be running in a project. Each has a folder, which is made before it starts and removed after it
 * has ended, so that any later command can find and end one whose opc process is gone.
 */
import { closeSync, existsSync, fstatSync, openSync, readSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJson } from "#protocol/json.ts";
import { redact } from "#protocol/redact.ts";
import { digest } from "./digest.ts";
import { namesIn, readTextIfPresent, writeWhole } from "./files.ts";
import { endLeftovers } from "./leftovers.ts";
import { Locks } from "./locks.ts";
import type { ProcessMark } from "./processes.ts";

const KEPT_OUTPUT_BYTES = 1024 * 1024;
const LEASE_POLL_MS = 50;
/** Every process of a service inherits this variable, whose value is the service's folder. */
export const SERVICE_VARIABLE = "OPC_SERVICE";

export interface ServiceRecord {
  run: string;
  owner: string;
  tree?: string;
  port: number;
  /** Where its output is kept, redacted, once it has ended. */
  log: string;
  /** The values to redact from that. */
  secrets: string[];
  process?: ProcessMark;
  /** Set once it is ready: hashes of its command and files, and of the files that git ignores. */
  serves?: { source: string; ignored: string };
}

export class ServiceFolder {
  readonly path: string;
  /** What the service prints, not redacted. Only its owner can enter the folder. */
  readonly outputFile: string;

  constructor(path: string) {
    this.path = path;
    this.outputFile = join(path, "output");
  }

  /** `runs` is the folder of a project's runs. */
  static of(runs: string, run: string, identity: unknown): ServiceFolder {
    return new ServiceFolder(join(runs, ".services", `${run}.${digest(JSON.stringify(identity)).slice(0, 12)}`));
  }

  static allIn(runs: string): ServiceFolder[] {
    return namesIn(join(runs, ".services")).map((name) => new ServiceFolder(join(runs, ".services", name)));
  }

  get run(): string {
    return basename(this.path).split(".")[0] ?? "";
  }

  read(): ServiceRecord | undefined {
    return parseJson(readTextIfPresent(join(this.path, "record.json")) ?? "") as ServiceRecord | undefined;
  }

  write(record: ServiceRecord): void {
    writeWhole(join(this.path, "record.json"), JSON.stringify(record), 0o600);
  }

  /** Does `work` while no other process starts or ends this service. */
  async exclusively<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const locks = new Locks(`${dirname(this.path)}-locks`);
    for (;;) {
      signal?.throwIfAborted();
      const lease = locks.lease(basename(this.path));
      if (lease) return work().finally(() => lease.release());
      await sleep(LEASE_POLL_MS * (0.5 + Math.random()));
    }
  }

  /** Ends its processes and writes its log. Gives the text of that log. */
  async end(): Promise<string> {
    if (!existsSync(this.path)) return "";
    await endLeftovers(this.path, `${SERVICE_VARIABLE}=${this.path}`);
    const record = this.read();
    const output = record ? redact(this.#endOfOutput(), record.secrets) : "";
    if (record && existsSync(join(dirname(dirname(this.path)), this.run))) writeWhole(record.log, output);
    rmSync(this.path, { recursive: true, force: true });
    return output;
  }

  /** From the start of a line: the rest of a credential would not be known for one. */
  #endOfOutput(): string {
    if (!existsSync(this.outputFile)) return "";
    const descriptor = openSync(this.outputFile, "r");
    try {
      const start = Math.max(0, fstatSync(descriptor).size - KEPT_OUTPUT_BYTES);
      const buffer = Buffer.alloc(KEPT_OUTPUT_BYTES);
      const text = buffer.toString("utf8", 0, readSync(descriptor, buffer, 0, buffer.length, start));
      return start === 0 ? text : text.replace(/^[^\n]*/, "[...]");
    } finally {
      closeSync(descriptor);
    }
  }
}

/** Ends the chosen services. The choice is made again once it is this process's turn. */
export async function endServices(runs: string, isChosen: (folder: ServiceFolder) => boolean): Promise<void> {
  const chosen = ServiceFolder.allIn(runs).filter(isChosen);
  await Promise.all(chosen.map((folder) => folder.exclusively(async () => isChosen(folder) && folder.end())));
}
