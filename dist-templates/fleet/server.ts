/** Where the Temporal server is. The variables are those of Temporal's own tools. */
import { readFileSync } from "node:fs";
import { temporal } from "#fleet/temporal";
import { EXIT, OpcError } from "#system/errors.ts";
import type { Fleet } from "./fleet.ts";
import type { Queue, QueueOptions, Server } from "./queue.ts";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/i;
const AT_ONCE = 10;
const HEARTBEAT_SECONDS = 120;

const wrong = (message: string): OpcError => new OpcError("bad-server", message, EXIT.usage);

export function serverOf(env: NodeJS.ProcessEnv): Server {
  const written = env.TEMPORAL_ADDRESS?.trim() || "127.0.0.1:7233";
  const [, host, port = "7233"] = /^([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?$/i.exec(written) ?? [];
  if (host === undefined || Number(port) > 65_535) {
    throw wrong(`TEMPORAL_ADDRESS is "${written}", which is not HOST:PORT, as in temporal.example.com:7233.`);
  }
  const pem = (name: string): Buffer | undefined => {
    const { [`TEMPORAL_TLS_${name}_PATH`]: path, [`TEMPORAL_TLS_${name}_DATA`]: data } = env;
    return path ? readFileSync(path) : data ? Buffer.from(data) : undefined;
  };
  const [crt, key, authority] = [pem("CLIENT_CERT"), pem("CLIENT_KEY"), pem("SERVER_CA_CERT")];
  if (!crt !== !key)
    throw wrong("Set both TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH, or neither.");
  const apiKey = env.TEMPORAL_API_KEY || undefined;
  const hasTls = env.TEMPORAL_TLS ? /^(1|true)$/i.test(env.TEMPORAL_TLS) : !!(crt || authority || apiKey);
  if (!hasTls && !LOOPBACK.test(host)) {
    throw wrong(
      `The Temporal server at ${written} is on another machine, and whoever reaches it can queue work, so opc needs TLS. Set TEMPORAL_TLS=true, with TEMPORAL_API_KEY or with TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH.`,
    );
  }
  const tls = {
    serverNameOverride: env.TEMPORAL_TLS_SERVER_NAME || undefined,
    serverRootCACertificate: authority,
    clientCertPair: crt && key && { crt, key },
  };
  const namespace = env.TEMPORAL_NAMESPACE || "default";
  return { address: `${host}:${port}`, namespace, apiKey, tls: hasTls ? tls : undefined };
}

function heartbeatMs(): number {
  const seconds = Number(process.env.OPC_FLEET_HEARTBEAT || HEARTBEAT_SECONDS);
  if (seconds >= 2 && seconds <= 3600) return Math.round(seconds * 1000);
  throw new OpcError("usage", "OPC_FLEET_HEARTBEAT is a number of seconds, from 2 to 3600.", EXIT.usage);
}

export function queueOptions({ dev, name, caps, root }: Fleet): QueueOptions {
  if (dev && dev.address === undefined) {
    const message =
      "No fleet is running here. Start `opc fleet dev` in another terminal, or set `fleet.state` in .opc/opc.yaml.";
    throw new OpcError("no-fleet", message, EXIT.usage);
  }
  const server = serverOf(dev ? { TEMPORAL_ADDRESS: dev.address } : process.env);
  return { server, name, caps, root, heartbeatMs: heartbeatMs() };
}

export async function withQueue<T>(fleet: Fleet, work: (queue: Queue) => Promise<T>): Promise<T> {
  const queue = await temporal.connect(queueOptions(fleet));
  try {
    return await work(queue);
  } finally {
    await queue.close();
  }
}

/** A server takes only so many requests at once from one client. */
export async function inGroups<T>(items: readonly T[], work: (item: T) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < items.length; start += AT_ONCE) {
    // All must have ended before the connection is closed, or gRPC throws where nobody can catch it.
    const results = await Promise.allSettled(items.slice(start, start + AT_ONCE).map(work));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
}
