import type { Answer } from "#protocol/effects.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { Limits } from "#protocol/manifest.ts";
import type { Answered, Began, Driven, Ended, Entry } from "../journal/entries.ts";
import { IDLE_MS } from "./summary.ts";

export type Driver = Omit<Driven, "type">;
export type Usage = Required<Limits>;

/** What a journal adds up to, without its script. It takes one entry at a time. */
export class RunProgress {
  driver: Driver = { way: "headless" };
  ended?: Ended;
  /** A scenario has answered for the agents, now or earlier. */
  scripted = false;
  readonly answers = new Map<string, Answer>();
  /** Each ticket that was ever begun, and how often. */
  readonly begun = new Map<string, Began & { times: number }>();
  /** The tickets that the present driver began and has not answered. */
  readonly inFlight = new Set<string>();
  /** The tickets whose `via` could not be served. */
  readonly fellBack = new Set<string>();
  readonly used: Usage = { agents: 0, timeMs: 0, cost: 0, tokens: 0 };
  /** What had been used when each limit was last granted once more. */
  readonly granted: Partial<Usage> = {};
  /** The measures that some agent call came without. */
  readonly unreported = new Set<"cost" | "tokens">();
  readonly notices = new Set<string>();
  /** How often `retry` was decided from inside a chat. */
  retriesInChat = 0;
  readonly #models = new Map<string, string>();
  #lastTime = 0;

  take(entry: Entry): void {
    this.#countTime(entry);
    switch (entry.type) {
      case "driven":
        this.driver = { way: entry.way, host: entry.host, chat: entry.chat };
        this.scripted ||= entry.way === "scripted";
        this.inFlight.clear();
        break;
      case "claimed":
        if (entry.from) {
          const { subject, actor, from } = entry;
          this.notices.add(`${actor} took over the claim on "${subject}" from ${from.actor} (run ${from.run}).`);
        }
        break;
      case "began": {
        const times = (this.begun.get(entry.ticket)?.times ?? 0) + 1;
        if (entry.kind === "agent" && times === 1) this.used.agents++;
        this.begun.set(entry.ticket, { ...entry, times });
        this.inFlight.add(entry.ticket);
        break;
      }
      case "answered":
        if (!this.answers.has(entry.ticket)) this.#takeAnswer(entry);
        break;
      case "fell-back":
        this.fellBack.add(entry.ticket);
        for (const notice of entry.notices) this.notices.add(notice);
        break;
      case "granted":
        this.granted[entry.limit] = this.used[entry.limit];
        break;
      case "ended":
        this.ended ??= entry;
    }
  }

  /** Time counts while something is in progress: not while the run waits for a person, or lies dead after a crash. */
  #countTime(entry: Entry): void {
    const time = Date.parse(entry.at);
    const gap = Math.max(0, time - this.#lastTime);
    this.#lastTime = time;
    const restarts = entry.type === "driven" || (entry.type === "began" && this.inFlight.has(entry.ticket));
    if (this.inFlight.size === 0 || restarts || entry.type === "ended") return;
    // Nothing tells of a chat that was left overnight, so there one silence counts only until the run is idle.
    this.used.timeMs += this.driver.way === "chat" ? Math.min(gap, IDLE_MS) : gap;
  }

  #takeAnswer({ ticket, answer, call, by }: Answered): void {
    this.answers.set(ticket, answer);
    this.inFlight.delete(ticket);
    if (by?.inChat && "choice" in answer && answer.choice === "retry") this.retriesInChat++;

    const began = this.begun.get(ticket);
    if (began?.kind !== "agent") return;
    for (const measure of ["cost", "tokens"] as const) {
      this.used[measure] += call?.[measure] ?? 0;
      if (call?.[measure] === undefined && "reply" in answer && this.driver.way !== "scripted") {
        this.unreported.add(measure);
      }
    }
    for (const notice of call?.notices ?? []) this.notices.add(`${began.address}: ${notice}`);
    if (call?.model) this.#noteModel(began, call.host, call.model);
  }

  /** Roles may be given different models on purpose, so only a change for one role is news. */
  #noteModel({ role = "", address }: Began, host: HostId, model: string): void {
    const now = `${model} (${host})`;
    const before = this.#models.get(role);
    this.#models.set(role, now);
    if (before && before !== now)
      this.notices.add(`${address}: The model for ${role} changed from ${before} to ${now}.`);
  }
}
