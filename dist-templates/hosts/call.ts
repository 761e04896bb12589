import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkReply, findingsIn } from "#protocol/answers.ts";
import type { AgentAnswer, AgentEffect } from "#protocol/effects.ts";
import { HOSTS, type Host } from "#protocol/hosts.ts";
import type { JsonObject } from "#protocol/json.ts";
import { redact, secretValues } from "#protocol/redact.ts";
import type { CallFacts } from "#runtime/journal/entries.ts";
import { type AgentContext, type AgentOutcome, isTooLarge } from "#runtime/runs/agents.ts";
import { sum } from "#system/amounts.ts";
import { ticketFileName } from "#system/ticket-files.ts";
import type { CliEnding, CliReport } from "./driver.ts";
import { DRIVERS } from "./drivers.ts";
import type { HostStatus } from "./probe.ts";
import { runCli } from "./run-cli.ts";
import { isOutOfQuota, isUsageLimit, resetNamedIn } from "./usage-limit.ts";

/** The hosts retry by themselves first, so a few waits are enough. After these, the run sleeps. */
export const BACKOFF_MS = [2000, 10_000, 30_000];
const RAW_LENGTH = 4000;
const LISTED_DENIALS = 5;
const AFTER_OUTAGE = "An earlier attempt at this task was cut off, so the files may already hold part of the work.";

export interface HostOutcome extends AgentOutcome {
  call: CallFacts & { notices: string[] };
  signedOut: boolean;
  outOfQuota: boolean;
}

/** A call: one host answers one ticket. During an outage its command line is tried several times. */
export async function callHost(
  status: HostStatus & { program: string },
  effect: AgentEffect,
  context: AgentContext,
  backoffMs: readonly number[],
): Promise<HostOutcome> {
  const { host, program, version } = status;
  const settings = context.workflow.roles[effect.role];
  const { modelChoice } = effect;
  const role = {
    ...settings,
    model: modelChoice?.model?.[host] ?? settings?.model?.[host],
    effort: modelChoice?.effort ?? settings?.effort,
  };
  const policiesHold = context.workflow.guarded && status.hooks === "active";
  const reports: CliReport[] = [];
  const tryWith = async (prompt: string): Promise<CliEnding> => {
    const log = unusedLog(join(context.folder, "agents", ticketFileName(effect.ticket)));
    const request = { effect: { ...effect, prompt }, context, role, policiesHold, log };
    const report = await runCli(DRIVERS[host], program, request);
    reports.push(report);
    return report.ending;
  };

  let ending = await tryWith(effect.prompt);
  for (const delay of backoffMs) {
    if (ending.kind !== "outage" || isUsageLimit(ending.message)) break;
    await sleep(delay, undefined, { signal: context.signal });
    ending = await tryWith(effect.access === "write" ? `${effect.prompt}\n\n${AFTER_OUTAGE}` : effect.prompt);
  }

  const total = (key: "tokens" | "cost"): number | undefined =>
    reports.some((report) => report[key] !== undefined) ? sum(reports.map((report) => report[key])) : undefined;
  const model = reports.at(-1)?.model ?? role.model ?? status.model;
  const notices = denialNotices(HOSTS[host], effect, reports);
  return {
    answer: answerOf(ending, effect, HOSTS[host], reports.length),
    call: { host, version, model, tokens: total("tokens"), cost: total("cost"), notices },
    outage: ending.kind === "outage" ? { resetAt: resetNamedIn(ending.message, Date.now()) } : undefined,
    signedOut: ending.kind === "signed-out",
    outOfQuota: (ending.kind === "outage" || ending.kind === "refused") && isOutOfQuota(ending.message),
  };
}

/** Each try keeps its own output, also across a resume. */
function unusedLog(stem: string): string {
  for (let number = 1; ; number++) {
    if (!existsSync(`${stem}.${number}.out`)) return `${stem}.${number}`;
  }
}

function answerOf(ending: CliEnding, effect: AgentEffect, { id, title, signIn }: Host, tries: number): AgentAnswer {
  switch (ending.kind) {
    case "answered": {
      const raw = safeStart(ending.raw, RAW_LENGTH);
      if (ending.reply === undefined) return { invalid: ["You ended without giving the answer as JSON."], raw };
      if (isTooLarge(ending.reply)) {
        return { invalid: ["The answer is larger than the limit of 1 MB."] };
      }
      const { value, problems } = checkReply(effect.schema, ending.reply);
      if (problems.length === 0) return { reply: value as JsonObject };
      const reported = findingsIn(ending.reply);
      return { invalid: problems, raw, ...(reported.length > 0 && { reported }) };
    }
    case "invalid":
      return { invalid: [ending.message] };
    case "lost":
      return { lost: `${title} did not finish: ${ending.message}` };
    case "outage":
      if (isUsageLimit(ending.message)) return { unavailable: `${title} is at its usage limit: ${ending.message}` };
      return {
        unavailable: `${title} could not be served in ${tries === 1 ? "1 try" : `${tries} tries`}: ${ending.message}`,
      };
    case "refused": {
      const hint = DRIVERS[id].hintFor?.(ending.message) ?? "";
      return { unavailable: `${title} could not start the agent: ${ending.message}\n${hint}`.trimEnd() };
    }
    case "signed-out":
      return { unavailable: `${title} is not signed in: ${ending.message}\n${signIn}` };
  }
}

function denialNotices({ title }: Host, { role }: AgentEffect, reports: CliReport[]): string[] {
  const denied = [...new Set(reports.flatMap((report) => report.denied ?? []))];
  if (denied.length === 0) return [];
  const listed = denied.slice(0, LISTED_DENIALS).map((call) => `\`${safeStart(call, 200)}\``);
  const rest = denied.length > listed.length ? ` and ${denied.length - listed.length} more` : "";
  const hint =
    "To allow a command that no policy denies, list it under `shell` in .opc/opc.yaml. That list replaces the default commands.";
  return [`${title} did not allow ${role} to use ${listed.join(", ")}${rest}. ${hint}`];
}

/** Redacted before it is cut, because half of a credential would not be known for one. */
function safeStart(text: string, length: number): string {
  return redact(text, secretValues(process.env)).slice(0, length);
}
