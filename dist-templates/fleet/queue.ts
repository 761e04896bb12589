/** What opc asks of Temporal, in opc's own terms. Only `temporal/` knows the optional packages. */
import type { FleetCaps, Schedule } from "#protocol/fleet.ts";

/** A run's workflow knows this much, and no flow. */
export interface Errand {
  /** Absent where a schedule starts the workflow, which then names the run itself. */
  run?: string;
  schedule?: Schedule;
  /** A worker that is silent for this long has lost its leg. */
  heartbeatMs: number;
}

/** One stretch of a run on one worker: until it ends, sleeps or needs a person. */
export interface Leg extends Errand {
  run: string;
  workflow: string;
  /** The server's time when it gave out this attempt, so that every later attempt has a higher one. */
  epoch: number;
  /** How many legs in a row were held back. */
  setbacks: number;
}

export type LegEnd =
  | { over: true }
  /** The next leg is due after `sleepMs`, when a person acts, or when the workflow `after` ends. */
  | { sleepMs: number; after?: string; isSetback?: true };

/** To open a run, to call an agent, or to start a `run` step. */
export type Want = "start" | "call" | "step";

export interface Refusal {
  reason: string;
  waitMs: number;
  /** Room comes when some call ends, which cannot be foreseen. */
  isCrowded?: true;
}

export interface PermitRequest {
  id: string;
  want: Want;
  run: string;
  epoch: number;
  /** After this, a call that was never settled is taken to have ended. */
  lastsMs: number;
}

/** These reject when no answer comes in time. */
export interface Governor {
  /** Takes nothing. `needsPermit` is false where no cap applies. */
  look(want: Want): Promise<{ refusal?: Refusal; needsPermit: boolean }>;
  take(request: PermitRequest): Promise<Refusal | undefined>;
  /** Without a cost, the estimate counts as spent. */
  settle(id: string, cost: number | undefined): Promise<void>;
  /** The calls of a run's earlier attempts are over, at an unknown cost. */
  forget(run: string, epoch: number): Promise<void>;
}

export interface Queue {
  readonly governor: Governor;
  /** False if a workflow of that id is running already. */
  start(workflow: string, run: string): Promise<boolean>;
  /** Has the run's next leg begin now, and starts its workflow again if the server has lost it. */
  wake(workflow: string, run: string): Promise<void>;
  isRunning(workflow: string): Promise<boolean>;
  configure(change: { caps?: FleetCaps; paused?: boolean }): Promise<void>;
  /** Makes the server's schedules these. */
  setSchedules(schedules: readonly Schedule[]): Promise<{ added: number; removed: number }>;
  close(): Promise<void>;
}

export interface Server {
  address: string;
  namespace: string;
  apiKey?: string;
  tls?: {
    serverNameOverride?: string;
    serverRootCACertificate?: Buffer;
    clientCertPair?: { crt: Buffer; key: Buffer };
  };
}

export interface QueueOptions {
  server: Server;
  /** The fleet's name, which is its task queue. */
  name: string;
  /** For a governor that has to be started. */
  caps: FleetCaps;
  heartbeatMs: number;
  /** The project root, whose `node_modules` may have the packages. */
  root: string;
}

export interface ServeOptions {
  identity: string;
  slots: number;
  /** The built file of the workflows, and a folder where their bundle may be kept. */
  workflowsFile: string;
  cacheFolder: string;
  /**
   * `cancelled` is aborted when the server has given up on this attempt, or the worker is ending.
   * That news comes late after an outage, so `isCurrent` asks the server whether the attempt still stands.
   */
  runLeg(leg: Leg, cancelled: AbortSignal, isCurrent: () => Promise<boolean>): Promise<LegEnd>;
  onReady(): void;
  /** Once this is aborted no more legs are taken, and `serve` returns when the last has ended. */
  ending: AbortSignal;
}

export interface Temporal {
  /** Throws, with how to install them, unless the packages are there. */
  requirePackages(root: string, role: "client" | "worker"): void;
  connect(options: QueueOptions): Promise<Queue>;
  serve(options: QueueOptions & ServeOptions): Promise<void>;
}
