import type { Answer } from "#protocol/effects.ts";
import type { AcceptedFinding } from "#protocol/findings.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { Limits } from "#protocol/manifest.ts";
import { CLOCK_TOLERANCE_MS } from "#protocol/sleep.ts";
import type { DoneBy, Note } from "#protocol/steering.ts";
import { clockNotice } from "#system/clock.ts";
import type { Answered, Began, Driven, Ended, Entry, Stopping } from "../journal/entries.ts";
import { IDLE_MS } from "./summary.ts";

/** Who answers a run's agent tickets: the way of running, and the host and chat. */
export type RunMode = Omit<Driven, "type">;
export type Usage = Required<Limits>;

/** Times in milliseconds. `since` and `sleeps` cover every sleep of the ticket. `reason` is a host's, in an outage. */
interface Deadline {
  until: number;
  since: number;
  sleeps: number;
  reason?: string;
}

/** What a journal adds up to, without its script. */
export interface Progress {
  readonly mode: RunMode;
  readonly stopping?: Stopping;
  readonly ended?: Ended;
  /** Set from `opc pause` until `opc resume`. */
  readonly paused?: DoneBy;
  /** The run that this one redoes, and from which step. */
  readonly redo?: DoneBy & { from: string; address: string };
  readonly notes: readonly Note[];
  /** A scenario has answered for the agents, now or earlier. */
  readonly scripted: boolean;
  readonly answers: ReadonlyMap<string, Answer>;
  /** Each ticket that was ever begun, and how often. */
  readonly begun: ReadonlyMap<string, Began & { times: number }>;
  /** The tickets that were begun in the present mode and have no answer. */
  readonly inFlight: ReadonlySet<string>;
  /** For each ticket that has slept and has no answer. It is not in flight while it sleeps. */
  readonly deadlines: ReadonlyMap<string, Readonly<Deadline>>;
  /** The index of the last entry that tells of a jump of the clock, or -1. */
  readonly clockJumpedAt: number;
  /** The tickets whose `via` could not be served. */
  readonly fellBack: ReadonlySet<string>;
  readonly used: Readonly<Usage>;
  /** What had been used when each limit was last granted once more. */
  readonly granted: Readonly<Partial<Usage>>;
  /** The measures that some agent call came without. */
  readonly unreported: ReadonlySet<"cost" | "tokens">;
  readonly notices: ReadonlySet<string>;
  /** The ids of findings that were accepted before the run or by `opc accept`, and so not by a file that an agent wrote. */
  readonly acceptedIds: ReadonlySet<string>;
  /** Those that a scan of this run has met, by id. */
  readonly accepted: ReadonlyMap<string, AcceptedFinding>;
  /** How often `retry` was decided from inside a chat. */
  readonly retriesInChat: number;
}

export class ProgressTracker implements Progress {
  mode: RunMode = { way: "headless" };
  stopping?: Stopping;
  ended?: Ended;
  paused?: DoneBy;
  redo?: Progress["redo"];
  readonly notes: Note[] = [];
  scripted = false;
  readonly answers = new Map<string, Answer>();
  readonly begun = new Map<string, Began & { times: number }>();
  readonly inFlight = new Set<string>();
  readonly deadlines = new Map<string, Deadline>();
  clockJumpedAt = -1;
  readonly fellBack = new Set<string>();
  readonly used: Usage = { agents: 0, timeMs: 0, cost: 0, tokens: 0 };
  readonly granted: Partial<Usage> = {};
  readonly unreported = new Set<"cost" | "tokens">();
  readonly notices = new Set<string>();
  readonly acceptedIds = new Set<string>();
  readonly accepted = new Map<string, AcceptedFinding>();
  retriesInChat = 0;
  readonly #models = new Map<string, string>();
  #lastTime = 0;
  #taken = 0;

  /** Takes in the entries that it has not seen yet. */
  levelWith(entries: readonly Entry[]): Progress {
    for (; this.#taken < entries.length; this.#taken++) this.#take(entries[this.#taken] as Entry);
    return this;
  }

  #take(entry: Entry): void {
    this.#followClock(entry);
    this.#countTime(entry);
    switch (entry.type) {
      case "opened":
        for (const id of entry.accepted ?? []) this.acceptedIds.add(id);
        for (const notice of entry.notices ?? []) this.notices.add(notice);
        break;
      case "driven":
        // One host's outage is no reason for another to wait.
        if (entry.way !== this.mode.way || (entry.host && this.mode.host && entry.host !== this.mode.host)) {
          for (const [ticket, { reason }] of this.deadlines) if (reason !== undefined) this.deadlines.delete(ticket);
        }
        this.mode = { way: entry.way, host: entry.host, chat: entry.chat, scenario: entry.scenario };
        this.scripted ||= entry.way === "scripted";
        this.inFlight.clear();
        break;
      case "claimed":
        if (entry.from) {
          const { subject, actor, from } = entry;
          const work = `${from.summary ? `: ${from.summary}` : ""}${from.branch ? `; its branch is ${from.branch}` : ""}`;
          this.notices.add(`${actor} took over the claim on "${subject}" from ${from.actor} (run ${from.run}${work}).`);
        }
        break;
      case "began": {
        const times = (this.begun.get(entry.ticket)?.times ?? 0) + 1;
        if (entry.kind === "agent" && times === 1) this.used.agents++;
        this.begun.set(entry.ticket, { ...entry, times });
        if (entry.until) this.#sleep(entry.ticket, entry.at, entry.until);
        else this.inFlight.add(entry.ticket);
        break;
      }
      case "put-off":
        this.#sleep(entry.ticket, entry.at, entry.until, entry.reason);
        for (const measure of ["cost", "tokens"] as const) this.used[measure] += entry.call?.[measure] ?? 0;
        this.#addNotices(entry.ticket, [`The run slept, to call again later. ${entry.reason}`]);
        break;
      case "answered":
        if (!this.answers.has(entry.ticket)) this.#takeAnswer(entry);
        break;
      case "fell-back":
        this.fellBack.add(entry.ticket);
        this.#addNotices(entry.ticket, entry.notices);
        break;
      case "accepted":
        this.acceptedIds.add(entry.finding);
        break;
      case "noted":
        this.notes.push({ text: entry.text, by: entry.actor, at: entry.at });
        this.notices.add(`Note from ${entry.actor}: ${entry.text}`);
        break;
      case "redone":
        this.redo = { from: entry.from, address: entry.address, by: entry.actor, at: entry.at };
        for (const notice of entry.notices) this.notices.add(notice);
        break;
      case "paused":
      case "resumed":
        this.paused = entry.type === "paused" && !this.stopping ? { by: entry.actor, at: entry.at } : undefined;
        break;
      case "granted":
        this.granted[entry.limit] = this.used[entry.limit];
        break;
      case "stopping":
        this.stopping ??= entry;
        this.paused = undefined;
        break;
      case "ended":
        this.ended ??= entry;
    }
  }

  #sleep(ticket: string, at: string, until: string, reason?: string): void {
    const { since = Date.parse(at), sleeps = 0 } = this.deadlines.get(ticket) ?? {};
    this.deadlines.set(ticket, { until: Date.parse(until), since, sleeps: sleeps + 1, reason });
    this.inFlight.delete(ticket);
  }

  /** Any entry that is older than the one before it shows that the clock was set back. */
  #followClock(entry: Entry): void {
    const byMs = entry.type === "clock-jumped" ? entry.byMs : Math.min(0, Date.parse(entry.at) - this.#lastTime);
    if (this.deadlines.size === 0 || Math.abs(byMs) <= CLOCK_TOLERANCE_MS) return;
    this.clockJumpedAt = this.#taken;
    this.notices.add(clockNotice(byMs));
    for (const deadline of byMs < 0 ? this.deadlines.values() : []) {
      deadline.until += byMs;
      deadline.since += byMs;
    }
  }

  /** Time counts while something is in progress: not while the run sleeps, waits for a person, or lies dead after a crash. */
  #countTime(entry: Entry): void {
    const time = Date.parse(entry.at);
    const gap = Math.max(0, time - this.#lastTime);
    this.#lastTime = time;
    const restarts = entry.type === "driven" || (entry.type === "began" && this.inFlight.has(entry.ticket));
    // A host takes minutes to give up on its server, and that is part of the outage.
    const wasOutage = entry.type === "put-off" && this.inFlight.size === 1 && this.inFlight.has(entry.ticket);
    if (this.inFlight.size === 0 || wasOutage || restarts || entry.type === "ended") return;
    // Nothing tells of a chat that was left overnight, so there one silence counts only until the run is idle.
    this.used.timeMs += this.mode.way === "chat" ? Math.min(gap, IDLE_MS) : gap;
  }

  #takeAnswer({ ticket, answer, call, by }: Answered): void {
    this.answers.set(ticket, answer);
    this.deadlines.delete(ticket);
    this.inFlight.delete(ticket);
    if (by?.inChat && "choice" in answer && answer.choice === "retry") this.retriesInChat++;

    if ("accepted" in answer) for (const finding of answer.accepted ?? []) this.accepted.set(finding.id, finding);
    if ("runNotices" in answer) for (const notice of answer.runNotices ?? []) this.notices.add(notice);

    const began = this.begun.get(ticket);
    if (began?.kind !== "agent") return;
    for (const measure of ["cost", "tokens"] as const) {
      this.used[measure] += call?.[measure] ?? 0;
      if (call?.[measure] === undefined && "reply" in answer && this.mode.way !== "scripted") {
        this.unreported.add(measure);
      }
    }
    this.#addNotices(ticket, call?.notices ?? []);
    if (call?.model) this.#noteModel(began, call.host, call.model);
  }

  /** Each gets its step's address, once: stored journals have it in some notices already. */
  #addNotices(ticket: string, notices: readonly string[]): void {
    const prefix = `${this.begun.get(ticket)?.address}: `;
    for (const notice of notices) this.notices.add(notice.startsWith(prefix) ? notice : prefix + notice);
  }

  /** Roles and steps may be given different models on purpose, so only a change that neither asked for is news. */
  #noteModel({ role = "", modelChoice, address }: Began, host: HostId, model: string): void {
    const now = `${model} (${host})`;
    const before = this.#models.get(`${role} ${modelChoice}`);
    this.#models.set(`${role} ${modelChoice}`, now);
    if (before && before !== now)
      this.notices.add(`${address}: The model for ${role} changed from ${before} to ${now}.`);
  }
}
