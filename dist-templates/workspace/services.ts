/** Ties a run's services to the files that they serve: the project's, or a step's copy. */
import { dirname, join } from "node:path";
import type { RuntimeEffect } from "#protocol/effects.ts";
import { SERVICE_HOST, type ServiceSpec } from "#protocol/services.ts";
import { digest } from "#system/digest.ts";
import { endServices, type ServiceRecord } from "#system/service-records.ts";
import type { ServiceRequest } from "#system/services.ts";
import { ticketFileName } from "#system/ticket-files.ts";
import { checkEnvironment, commandEnvironment } from "./command-environment.ts";
import { openCopy } from "./copies/step-copy.ts";
import { snapshotOf } from "./git/snapshot.ts";
import { openWorkspace } from "./git/store.ts";
import { hashIgnoredFiles } from "./ignored-hash.ts";

interface RunFacts extends Pick<ServiceRequest, "run" | "signal" | "onSpawn"> {
  root: string;
  /** The run's folder. */
  folder: string;
  artifacts: string;
  secrets?: readonly string[];
}

export function serviceRequest(spec: ServiceSpec, facts: RunFacts, { keepPort = false } = {}): ServiceRequest {
  const { root, run, folder, artifacts, secrets = [], signal, onSpawn } = facts;
  const { name, owner, tree } = spec;
  const cwd = tree ?? root;
  checkEnvironment(spec.env);
  const hashSource = async (): Promise<string> => {
    const workspace = await (tree === undefined ? openWorkspace(root) : openCopy(root, tree));
    return digest(JSON.stringify([spec.env, await snapshotOf(workspace)]));
  };
  return {
    spec,
    runs: dirname(folder),
    run,
    cwd,
    env: { ...commandEnvironment(cwd), HOST: SERVICE_HOST, ...spec.env, OPC_ARTIFACTS: artifacts },
    log: join(folder, "logs", `${ticketFileName(`${tree ?? ""} ${owner} service ${name}`)}.log`),
    secrets,
    keepPort,
    hashSource,
    hashIgnored: () => hashIgnoredFiles(cwd),
    signal,
    onSpawn,
  };
}

/** Ends the services of a flow that has ended, or of a copy that is about to be merged or discarded. */
export async function endServicesBefore(effect: RuntimeEffect, { run, folder }: RunFacts): Promise<void> {
  if (effect.kind !== "end-services" && effect.kind !== "merge" && effect.kind !== "discard") return;
  const isOver = ({ owner, tree }: ServiceRecord): boolean =>
    effect.kind === "end-services" ? owner === effect.address : tree === effect.worktree;
  await endServices(dirname(folder), (service) => {
    const record = service.run === run ? service.read() : undefined;
    return record !== undefined && isOver(record);
  });
}
