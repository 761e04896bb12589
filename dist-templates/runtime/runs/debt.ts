/** Adding to the debt ledger, and closing its entries. */
import { randomUUID } from "node:crypto";
import { worstFirst } from "#protocol/findings.ts";
import type { GateWorkflow } from "#protocol/manifest.ts";
import { redact, secretValues } from "#protocol/redact.ts";
import { digest } from "#system/digest.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { DEBT_FORMAT, type Debt, readDebt, type Signature, writeDebt } from "#workspace/debt.ts";
import { findCommit, findRepository } from "#workspace/git/repository.ts";
import type { Run } from "./run.ts";
import type { Wait } from "./waits.ts";

const KEPT_FINDINGS = 20;
const KEPT_PROBLEM_LENGTH = 200;

interface Acceptance {
  actor: string;
  reason: string;
  /** `--until`. */
  until?: string;
}

/** The id comes from the halt, so a skip that is decided again after a crash makes one entry. */
export async function debtOfSkip(run: Run, wait: Wait, { actor, reason, until }: Acceptance): Promise<Debt> {
  const { address, ticket, security = false } = wait;
  const portable = (text: string): string => text.replaceAll(`${run.root}/`, "");
  return {
    ...{ format: DEBT_FORMAT, id: idOf(`${run.id} ${ticket}`), kind: "skip", name: run.workflow.name },
    ...{ address, run: run.id, security, commit: await headOf(run.tree) },
    findings: worstFirst(wait.findings)
      .slice(0, KEPT_FINDINGS)
      .map(({ severity, problem, location }) => ({ severity, problem: firstLine(portable(problem)), location })),
    accepted: signed(actor, reason),
    until: until?.trim() || `Step ${address} has been made up for, and passes.`,
  };
}

export async function debtOfWaiver(root: string, gate: GateWorkflow, acceptance: Acceptance): Promise<Debt> {
  const { name, security } = gate;
  return {
    ...{ format: DEBT_FORMAT, id: idOf(randomUUID()), kind: "waiver", name, security, commit: await headOf(root) },
    findings: [],
    accepted: signed(acceptance.actor, acceptance.reason),
    until: acceptance.until?.trim() || `Gate ${name} passes on the change that it was waived for.`,
  };
}

/** Closes all of them, or none. */
export function closeDebt(
  root: string,
  ids: readonly string[],
  { actor, reason }: Acceptance,
  program: string,
): Debt[] {
  if (reason.trim() === "") {
    throw new OpcError("no-reason", "Closing debt needs a reason. Say after --reason what was done.", EXIT.usage);
  }
  const { open, closed, damaged } = readDebt(root);
  const chosen = [...new Set(ids)].map((id) => {
    const debt = open.find((entry) => entry.id === id);
    if (debt) return debt;
    const earlier = closed.find((entry) => entry.id === id)?.closed;
    if (earlier) throw new OpcError("already-closed", `Debt ${id} is already closed, by ${earlier.by}.`);
    const damage = damaged.find(({ file }) => file.endsWith(`/${id}.json`));
    if (damage) throw new OpcError("damaged-debt", damage.message);
    throw new OpcError("unknown-debt", `There is no debt "${id}". \`${program} debt\` lists what is open.`);
  });
  return chosen.map((debt) => writeDebt(root, { ...debt, closed: signed(actor, reason) }));
}

function idOf(seed: string): string {
  return digest(seed).slice(0, 8);
}

/** It is committed, in a file that no scan reads. */
export function signed(by: string, reason: string): Signature {
  return { by, at: new Date().toISOString(), reason: redact(reason.trim(), secretValues(process.env)) };
}

/** The rest is a command's output, which may hold what should not be committed. */
function firstLine(problem: string): string {
  return Array.from(problem.trim().split("\n", 1)[0] ?? "")
    .slice(0, KEPT_PROBLEM_LENGTH)
    .join("");
}

async function headOf(folder: string): Promise<string | undefined> {
  const repository = await findRepository(folder);
  return repository && findCommit(repository, "HEAD");
}
