/** Starts the `vet` program that lies beside the hook. A copy elsewhere could have been edited from the agent's sandbox. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseJson } from "#protocol/json.ts";
import { OpcError } from "#system/errors.ts";
import { LOADER, VET_PROGRAM } from "../installed.ts";
import type { VetRequest } from "./packages.ts";

const TIMEOUT_MS = 90_000;

export async function startVet(hookFolder: string, request: VetRequest): Promise<string[]> {
  const { stdout } = spawnSync(process.execPath, ["-e", LOADER, join(hookFolder, VET_PROGRAM)], {
    input: JSON.stringify(request),
    // The hook's script sets the certificates aside, but a company's registry needs them.
    env: { NODE_EXTRA_CA_CERTS: process.env.OPC_EXTRA_CA_CERTS || undefined, ...process.env },
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  const answer = parseJson(stdout ?? "") as { problems?: string[]; error?: string } | undefined;
  if (answer?.problems) return answer.problems;
  throw new OpcError("registry", answer?.error ?? "The packages could not be looked up. `opc doctor` may tell why.");
}
