/** What a person can do to a run from outside it: notes, a pause, and answers of their own. */
import type { Effect } from "./effects.ts";
import type { JsonObject } from "./json.ts";
import type { Outline, OutlineStep } from "./manifest.ts";

/** `--given`: a person's answer to an agent step. It is stored in journals. */
export interface GivenAnswer {
  address: string;
  /** As it was typed. */
  file: string;
  reply: JsonObject;
  /** Who gave it, where that is not who opened the run. */
  by?: string;
}

/** Who did something, and at what ISO time. */
export interface DoneBy {
  by: string;
  at: string;
}

export interface Note extends DoneBy {
  text: string;
}

export const MAX_NOTE_LENGTH = 20_000;

/** These close work that has been done. Put off past a pause, they would take a person's edits for part of it. */
const CLOSING: readonly Effect["kind"][] = ["edits", "locate", "evidence", "withdraw", "restore", "merge", "discard"];

export function goesOnInPause({ kind }: Effect): boolean {
  return CLOSING.includes(kind);
}

export function notesSection(notes: readonly Note[]): string | undefined {
  if (notes.length === 0) return undefined;
  const lead = notes.length > 1 ? ["Where two disagree, the later one holds."] : [];
  return ["# Notes from the person who runs this", ...lead, ...notes.map(({ text }) => text)].join("\n\n");
}

/** Why the script sent an answer back, read from the prompt that asks again. */
export function objectionsIn(prompt: string): string {
  const section = prompt.slice(prompt.lastIndexOf("\n# Sent back\n"));
  return (/refused:\n(.*?)\n\nThat answer was:/s.exec(section)?.[1] ?? "").replace(/^- /gm, "").replaceAll("\n", " ");
}

/** Every step by its address. `[N]` stands for the number of an item. */
export function stepsByAddress({ main, flows }: Outline): Map<string, OutlineStep> {
  const found = new Map<string, OutlineStep>();
  const add = (steps: readonly OutlineStep[], prefix: string): void => {
    for (const step of steps) {
      found.set(prefix + step.id, step);
      const inner = step.steps ?? (step.calls === undefined ? undefined : flows[step.calls]) ?? [];
      add(inner, `${prefix}${step.id}${step.kind === "each" ? "[N]" : ""}/`);
    }
  };
  add(flows[main] ?? [], "");
  return found;
}
