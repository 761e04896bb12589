/** Starts a service, in a process group that outlives this process, and waits until it is ready. */
import { spawn } from "node:child_process";
import { closeSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { secretValues } from "#protocol/redact.ts";
import { SERVICE_HOST, type ServiceSpec } from "#protocol/services.ts";
import { duration } from "./amounts.ts";
import { OpcError } from "./errors.ts";
import { noteLeftovers } from "./leftovers.ts";
import { openForOutput } from "./output-log.ts";
import { acceptsConnections, freePort } from "./ports.ts";
import { isAlive, markOf } from "./processes.ts";
import { runProcess } from "./run-process.ts";
import { SERVICE_VARIABLE, ServiceFolder, type ServiceRecord } from "./service-records.ts";
import { inShell } from "./shell.ts";

const POLL_MS = 50;
const READY_POLL_MS = 250;
/** How long a port may stay open after its process was killed. */
const CLOSE_MS = 1000;
const SHOWN_LINES = 40;
const SHOWN_CHARACTERS = 4000;

export interface ServiceRequest {
  spec: ServiceSpec;
  /** The folder of the project's runs. */
  runs: string;
  run: string;
  cwd: string;
  /** The whole environment, but for the port. */
  env: NodeJS.ProcessEnv;
  log: string;
  secrets: readonly string[];
  /** Its address has been handed out, so no other port will do. */
  keepPort: boolean;
  /** Hashes that change with the files that it serves. */
  hashSource(): Promise<string>;
  hashIgnored(): Promise<string>;
  signal: AbortSignal;
  onSpawn(pid: number): void;
}

/** How many of this process's effects are using each service. */
const users = new Map<string, number>();

function folderOf({ runs, run, spec }: Pick<ServiceRequest, "runs" | "run" | "spec">): ServiceFolder {
  return ServiceFolder.of(runs, run, [spec.owner, spec.name, spec.tree]);
}

/** While `work` lasts, these services are not started again for another effect. */
export async function whileUsing<T>(requests: ServiceRequest[], work: () => Promise<T>): Promise<T> {
  const count = (more: number): void => {
    for (const { path } of requests.map(folderOf)) users.set(path, (users.get(path) ?? 0) + more);
  };
  count(1);
  return work().finally(() => count(-1));
}

/** Gives the port of the service, which is then ready and was started on the files as they are. */
export function ensureService(request: ServiceRequest, { evenIfOutdated = false } = {}): Promise<number> {
  const { spec, keepPort, signal } = request;
  const folder = folderOf(request);
  return folder.exclusively(async () => {
    const record = folder.read();
    if (record && (!keepPort || record.port === spec.port) && (await isUp(request, folder, record))) {
      if (evenIfOutdated || (await isCurrent(request, record))) return record.port;
      while (users.get(folder.path)) await sleep(POLL_MS, undefined, { signal });
    }
    await folder.end();
    try {
      return await start(request, folder, record?.port);
    } catch (error) {
      await folder.end();
      throw error;
    }
  }, signal);
}

async function isUp(request: ServiceRequest, folder: ServiceFolder, record: ServiceRecord): Promise<boolean> {
  if (!record.serves || !record.process || isAlive(record.process) === false) return false;
  return (await whyNotReady(request, folder, record.port, request.spec.timeoutMs)) === undefined;
}

async function isCurrent(request: ServiceRequest, { serves }: ServiceRecord): Promise<boolean> {
  return serves?.source === (await request.hashSource()) && serves.ignored === (await request.hashIgnored());
}

async function start(request: ServiceRequest, folder: ServiceFolder, lastPort: number | undefined): Promise<number> {
  const { spec, run, cwd, log, signal } = request;
  const source = await request.hashSource();
  const { program, args, shellEnv } = await inShell(spec.command);
  const secrets = [...secretValues(request.env), ...request.secrets];
  const record: ServiceRecord = await claimPort(request, lastPort, (port) => {
    const claimed = { run, owner: spec.owner, tree: spec.tree, port, log, secrets };
    mkdirSync(folder.path, { recursive: true, mode: 0o700 });
    folder.write(claimed);
    return claimed;
  });
  const { port } = record;

  const output = openForOutput(folder.outputFile);
  const env = { ...environmentOf(request, port), ...shellEnv, [SERVICE_VARIABLE]: folder.path };
  const child = spawn(program, args, {
    cwd,
    env,
    stdio: ["ignore", output, output],
    detached: true,
    windowsHide: true,
  });
  closeSync(output);
  let death: string | undefined;
  child.on("error", (error) => {
    death = `could not start: ${error.message}`;
  });
  child.on("exit", (code, killer) => {
    const hint = code === 0 ? " Its command must stay in the foreground." : "";
    death = `${killer ? `was ended by ${killer}` : `exited with ${code}`} before it was ready.${hint}`;
  });
  child.unref();
  if (child.pid !== undefined) {
    record.process = markOf(child.pid);
    folder.write(record);
    noteLeftovers(folder.path, child.pid);
  }

  for (const deadline = Date.now() + spec.timeoutMs; ; ) {
    const lack = await whyNotReady(request, folder, port, deadline - Date.now());
    if (death === undefined && lack === undefined) break;
    const late = Date.now() >= deadline ? `was not ready after ${duration(spec.timeoutMs)}: ${lack}` : undefined;
    const problem = death ?? late;
    if (problem) throw notReady(request, problem, await folder.end());
    await sleep(spec.ready ? READY_POLL_MS : POLL_MS, undefined, { signal });
  }
  if (child.pid !== undefined) noteLeftovers(folder.path, child.pid);
  // Taken now, as a service may build before it listens.
  folder.write({ ...record, serves: { source, ignored: await request.hashIgnored() } });
  return port;
}

/** `claim` is called as soon as a port is found, so that two services that start together cannot both get it. */
async function claimPort<T>(request: ServiceRequest, lastPort: number | undefined, claim: (port: number) => T) {
  const { spec, runs, keepPort } = request;
  const isClaimed = (port: number): boolean => ServiceFolder.allIn(runs).some((other) => other.read()?.port === port);
  const wanted = spec.port ?? lastPort;
  if (wanted !== undefined && (await closes(wanted)) && !isClaimed(wanted)) return claim(wanted);
  if (keepPort) {
    const message = `Another program has taken port ${wanted} of the service "${spec.name}". A retry picks another.`;
    throw new OpcError("service", message);
  }
  for (;;) {
    const port = await freePort();
    if (!isClaimed(port)) return claim(port);
  }
}

async function closes(port: number): Promise<boolean> {
  for (let waited = 0; await acceptsConnections(port); waited += POLL_MS) {
    if (waited >= CLOSE_MS) return false;
    await sleep(POLL_MS);
  }
  return true;
}

function environmentOf({ env }: ServiceRequest, port: number): NodeJS.ProcessEnv {
  return { ...env, PORT: String(port) };
}

async function whyNotReady(request: ServiceRequest, folder: ServiceFolder, port: number, leftMs: number) {
  const { spec, cwd, signal, onSpawn } = request;
  if (spec.ready === undefined) {
    if (await acceptsConnections(port)) return undefined;
    return `nothing listens on ${SERVICE_HOST}:${port}. Have it listen there, on $PORT, or raise its \`timeout\`.`;
  }
  const { code, timedOut } = await runProcess({
    ...(await inShell(spec.ready)),
    cwd,
    env: environmentOf(request, port),
    timeoutMs: Math.max(leftMs, CLOSE_MS),
    log: join(folder.path, "ready"),
    signal,
    onSpawn,
  });
  if (code === 0) return undefined;
  return `\`${spec.ready.trim()}\` ${timedOut ? "did not end" : `exited with ${code}`}.`;
}

function notReady({ spec, log }: ServiceRequest, problem: string, output: string): OpcError {
  const end = output.trimEnd().slice(-SHOWN_CHARACTERS).split("\n").slice(-SHOWN_LINES).join("\n");
  const shown = end === "" ? "It printed nothing." : `${end}\nIts log is in ${log}`;
  return new OpcError("service", `The service "${spec.name}" ${problem}\n${shown}`);
}
