import type { AgentEffect } from "#protocol/effects.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import type { Workflow } from "#protocol/manifest.ts";
import type { AgentContext } from "#runtime/runs/agents.ts";
import { BACKOFF_MS, callHost, type HostOutcome } from "./call.ts";
import { type HostStatus, obstacle, probeHost, statusIn } from "./probe.ts";

export interface RosterOptions {
  root: string;
  workflow: Workflow;
  /** The waits between tries during an outage. */
  backoffMs?: readonly number[];
}

/** The hosts that could answer for one run. Each is probed once, when it is first needed. */
export class Roster {
  readonly #options: RosterOptions;
  readonly #statuses = new Map<HostId, Promise<HostStatus>>();
  readonly #warned = new Set<HostId>();

  constructor(options: RosterOptions) {
    this.#options = options;
  }

  async obstacle(host: HostId): Promise<string | undefined> {
    return obstacle(await this.#status(host), this.#options.workflow.guarded);
  }

  async call(host: HostId, effect: AgentEffect, context: AgentContext): Promise<HostOutcome> {
    const { program = HOSTS[host].programs[0] ?? host, ...status } = statusIn(
      effect.tree ?? context.root,
      await this.#status(host),
    );
    const outcome = await callHost({ ...status, program }, effect, context, this.#options.backoffMs ?? BACKOFF_MS);
    outcome.call.notices.unshift(...this.#hookNotices(status));
    return outcome;
  }

  /**
   * Serves `via`: the outcome from the first host other than `own` that is installed, signed in and within its quota.
   * If there is none, `own` must answer, and `notices` has what to tell the person.
   */
  async elsewhere(
    own: HostId,
    effect: AgentEffect,
    context: AgentContext,
  ): Promise<HostOutcome | { notices: string[] }> {
    const reasons: string[] = [];
    const outOfQuota: string[] = [];
    for (const host of effect.via?.filter((other) => other !== own) ?? []) {
      const reason = await this.obstacle(host);
      const outcome = reason ? undefined : await this.call(host, effect, context);
      if (outcome?.outOfQuota && "unavailable" in outcome.answer) {
        outOfQuota.push(outcome.answer.unavailable);
        continue;
      }
      if (outcome && !outcome.signedOut) {
        outcome.call.notices.push(...outOfQuota.map((why) => `${HOSTS[host].title} was asked instead. ${why}`));
        return outcome;
      }
      reasons.push(reason ?? `${HOSTS[host].title} is not signed in. ${HOSTS[host].signIn}`);
    }
    reasons.push(...outOfQuota);
    const notice = `${HOSTS[own].title} answered, as no other host in \`via\` could.`;
    return { notices: reasons.length > 0 ? [[notice, ...reasons].join(" ")] : [] };
  }

  #status(host: HostId): Promise<HostStatus> {
    const status = this.#statuses.get(host) ?? probeHost(host, this.#options.root);
    this.#statuses.set(host, status);
    return status;
  }

  #hookNotices({ host, hooks, hooksHint }: HostStatus): string[] {
    if (!this.#options.workflow.guarded || hooks === "active" || this.#warned.has(host)) return [];
    this.#warned.add(host);
    const { title } = HOSTS[host];
    const unbound = `This project's policies do not bind ${title}`;
    if (hooks === "missing") return [`${unbound}: opc's hooks are not installed. Run \`opc install ${host}\`.`];
    if (hooks === "switched-off") return [`${unbound}: its hooks are switched off. ${hooksHint}`];
    return [
      `${title} did not say whether opc's hooks are approved. If they are not, this project's policies do not bind it.`,
    ];
  }
}
