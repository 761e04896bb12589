/** Finds out whether opc works in a project and on each host. It changes nothing. */

import { join } from "node:path";
import { lastFired } from "#hooks/fired.ts";
import { type HostStatus, probeHost, whyMissing } from "#hosts/probe.ts";
import { type HookEvent, hookEventsFor } from "#protocol/hook-events.ts";
import { HOSTS, type Host, type HostId } from "#protocol/hosts.ts";
import { count } from "#system/amounts.ts";
import { readTextIfPresent } from "#system/files.ts";
import { isError } from "../../diagnostics/diagnostic.ts";
import { EMITTERS } from "../../emit/hosts/index.ts";
import { type Build, type Diagnosed, isBuild } from "../../store/build.ts";
import { staleOutputs } from "../../store/dist-folder.ts";
import { usesArgs } from "../hook-settings.ts";
import { planOutsideInstall, planOutsideUninstall } from "../outside/index.ts";
import { type AnyPlan, planInstall } from "../plan.ts";
import { installedTargets } from "../record.ts";
import { hostTarget, type OutsideId } from "../targets.ts";
import { sendBridgeSample, sendHookSample } from "./hook-sample.ts";

/** One thing that was looked at. A `note` is worth knowing, and no failure. */
export interface Symptom {
  name: string;
  status: "ok" | "note" | "fail";
  detail: string;
  /** Every failure has one. */
  cure?: string;
  /** Of a hook: when its host last started it. */
  lastFired?: string | null;
}

const ok = (name: string, detail: string): Symptom => ({ name, status: "ok", detail });
const note = (name: string, detail: string, cure?: string): Symptom => ({ name, status: "note", detail, cure });
const fail = (name: string, detail: string, cure: string): Symptom => ({ name, status: "fail", detail, cure });

export function examineProject(root: string, build: Build | Diagnosed): Symptom[] {
  if (!isBuild(build)) {
    const errors = build.diagnostics.filter(isError).length;
    return [fail("sources", count(errors, "error"), "Run `opc check`, and fix what it reports.")];
  }
  const stale = staleOutputs(root, build).length;
  return [
    ok("sources", "no errors"),
    stale === 0 ? ok("built", "up to date") : fail("built", `${staleFiles(stale)} in .opc/dist/`, "Run `opc build`."),
  ];
}

/** A team builds for more hosts than one person has, so a missing one fails only if it was asked about by name. */
export async function examineHost(
  root: string,
  id: HostId,
  build: Build | undefined,
  named: boolean,
): Promise<Symptom[]> {
  const status = await probeHost(id, root);
  const target = hostTarget(HOSTS[id]);
  const symptoms = [...examineProgram(status, named), ...examineEntries(root, id)];
  if (!installedTargets(root).some((installed) => installed.id === id)) {
    const lack = named || status.program ? fail : note;
    return [...symptoms, lack("installed", "no, so no policy holds here", `Run \`opc install ${id}\`.`)];
  }
  symptoms.push(...examineInstall(build && planInstall(root, target, build.files)), examineApproval(status));
  for (const event of hookEventsFor(build?.manifest.rules ?? [], HOSTS[id]))
    symptoms.push(examineHook(root, id, event));
  const [workflow] = Object.keys(build?.manifest.workflows ?? {});
  const { bridgeCommand } = EMITTERS[id];
  if (bridgeCommand && workflow) symptoms.push(examineBridge(root, id, bridgeCommand, workflow));
  return [...symptoms, ...limitsOf(HOSTS[id])];
}

/** What a host cannot do, and what opc does instead. */
function limitsOf({ canAsk, holdsStops, hasSandbox }: Host): Symptom[] {
  return [
    !canAsk && note("asks", "a hook cannot ask, so such a call is denied and handed to you"),
    !holdsStops && note("stops", "a hook cannot hold one, so stop rules do not apply; a run waits for `opc resume`"),
    !hasSandbox && note("sandbox", "none; headless agents get rules, and a reviewer's edit halts the run"),
  ].filter((symptom) => symptom !== false);
}

function examineProgram(status: HostStatus, named: boolean): Symptom[] {
  const { host, program, version, signedIn } = status;
  const { install, signIn } = HOSTS[host];
  if (!program) return [(named ? fail : note)("found", whyMissing(status), `Get it with: ${install}`)];
  const found = ok("found", version ? `${program} (${version})` : program);
  if (signedIn === undefined) return [found, note("signed in", "it does not say")];
  return [found, signedIn ? ok("signed in", "yes") : fail("signed in", "no", signIn)];
}

function examineEntries(root: string, host: HostId): Symptom[] {
  const { hookSettings, hookFolder } = HOSTS[host];
  if (!usesArgs(readTextIfPresent(join(root, hookSettings)) ?? "", hookFolder)) return [];
  const detail = `unsafe: opc's entries in ${hookSettings} use \`args\``;
  const danger = "Other hosts that read this file drop `args`, and then run text from a tool call as a command.";
  return [fail("hook entries", detail, `${danger}\nRun \`opc install ${host}\`, and commit the file.`)];
}

/** git and GitHub are a team's choice, so one that is not installed is mentioned only if it was asked about by name. */
export async function examineOutside(
  root: string,
  id: OutsideId,
  build: Build | undefined,
  named: boolean,
): Promise<{ target: AnyPlan["target"]; checks: Symptom[] }> {
  const { target, changes, problems } = await planOutsideUninstall(root, id);
  const plan = build && (await planOutsideInstall(root, id));
  const isByHand = plan?.changes.length === 0 && !plan.refused;
  if (changes.length + problems.length === 0 && !isByHand) {
    return { target, checks: named ? [fail("installed", "no", `Run \`opc install ${id}\`.`)] : [] };
  }
  // Only a workflow can be in this state, and people are meant to add their own steps to it.
  if (problems.length > 0) return { target, checks: [ok("installed", "yes, and edited since")] };
  return { target, checks: examineInstall(plan) };
}

/** `plan` is what installing again would do. */
function examineInstall(plan: AnyPlan | undefined): Symptom[] {
  const installed = ok("installed", "yes");
  const name = "up to date";
  if (!plan) return [installed, note(name, "not known while the sources have errors")];
  const { target, changes, problems } = plan;
  if (problems.length > 0) return [installed, fail(name, "no", problems.join("\n"))];
  if (changes.length === 0) return [installed, ok(name, "yes")];
  return [installed, fail(name, staleFiles(changes.length), `Run \`opc install ${target.id}\`.`)];
}

function examineApproval({ host, hooks, hooksHint = "" }: HostStatus): Symptom {
  const name = "approved";
  const { skipsHooks } = HOSTS[host];
  switch (hooks) {
    case "active":
      if (skipsHooks) return note(name, `not known; a chat runs no project hooks ${skipsHooks}`);
      return ok(name, "nothing waits for approval");
    case "switched-off":
      return fail(name, "all hooks are switched off", hooksHint);
    case "unapproved":
      return fail(name, "no, so the hooks are skipped in silence", hooksHint);
    case "missing":
      return fail(name, `${HOSTS[host].hookSettings} has no hook of opc's`, `Run \`opc install ${host}\`.`);
    case "unknown":
      return note(name, "not known");
  }
}

function examineHook(root: string, host: HostId, event: HookEvent): Symptom {
  const name = `${event} hook`;
  const fired = lastFired(root, host, event);
  const when = fired ? `last fired ${ago(fired)}` : "has not fired yet";
  const problem = sendHookSample(root, host, event);
  const symptom = problem ? fail(name, problem, hookHint(host)) : ok(name, `answers a sample; ${when}`);
  return { ...symptom, lastFired: fired?.toISOString() ?? null };
}

function examineBridge(root: string, host: HostId, command: string, workflow: string): Symptom {
  const name = "workflow hook";
  const problem = sendBridgeSample(root, host, command, workflow);
  return problem ? fail(name, problem, hookHint(host)) : ok(name, "answers a sample");
}

function hookHint(host: HostId): string {
  return `Check that \`node\` on the PATH is 20.19 or later, then run \`opc install ${host}\`.`;
}

function staleFiles(amount: number): string {
  return `${count(amount, "file is", "files are")} stale`;
}

const SECONDS = { day: 86_400, hour: 3_600, minute: 60 };

function ago(time: Date): string {
  const seconds = (Date.now() - time.getTime()) / 1000;
  const [unit, length] = Object.entries(SECONDS).find(([, length]) => seconds >= length) ?? [];
  return unit && length ? `${count(Math.floor(seconds / length), unit)} ago` : "just now";
}
