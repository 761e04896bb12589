/** What went into one effect and what came back. */
import { stripVTControlCharacters } from "node:util";
import type { FixReply } from "#protocol/answers.ts";
import type { Answer, Effect } from "#protocol/effects.ts";
import type { Finding } from "#protocol/findings.ts";
import { valueText } from "../terminal/values.ts";

export interface Exchange {
  /** Who or what did it. */
  who: string;
  /** How it ended, where that was not well or not at all. */
  trouble?: string;
  /** What a reviewer, a scan or a command reported. */
  found?: Finding[];
  texts: [title: string, text: string][];
}

export function exchangeOf(effect: Effect, answer: Answer | undefined): Exchange {
  const who = whoOf(effect);
  const asked = askedOf(effect);
  if (!answer) return { who, texts: asked };
  const { texts, ...ending } = answerOf(answer);
  return { who, ...ending, texts: [...asked, ...texts].filter(([, text]) => text.trim() !== "") };
}

function whoOf(effect: Effect): string {
  if (effect.kind === "agent") return effect.role;
  if (effect.kind === "command") return effect.command;
  return effect.kind === "scan" ? `scan ${effect.scan}` : effect.kind;
}

function askedOf(effect: Effect): Exchange["texts"] {
  if (effect.kind === "agent") return [["Prompt", effect.prompt]];
  return effect.kind === "command" ? [["Command", effect.command]] : [];
}

function foundIn(answer: object): Finding[] {
  return "findings" in answer && Array.isArray(answer.findings) ? answer.findings : [];
}

function answerOf(answer: Answer): Omit<Exchange, "who"> {
  const failure = (trouble: string, text: string): Omit<Exchange, "who"> => ({
    trouble,
    texts: [["What went wrong", text]],
  });
  if ("reply" in answer) {
    const { summary, blocked, ...details } = answer.reply;
    const cannotFix = (details as Partial<FixReply>).resolutions?.some(({ status }) => status === "blocked");
    return {
      trouble: blocked || details.wall || cannotFix ? "blocked" : undefined,
      found: foundIn(details),
      texts: [
        ["Answer", [blocked, summary].filter(Boolean).join("\n\n")],
        ["Details", Object.keys(details).length > 0 ? valueText(details) : ""],
      ],
    };
  }
  if ("invalid" in answer) {
    const { trouble, texts } = failure("invalid answer", answer.invalid.join("\n"));
    return { trouble, texts: [["Answer", answer.raw ?? ""], ...texts] };
  }
  if ("lost" in answer) return failure("no answer", answer.lost);
  if ("unavailable" in answer) return failure("host unavailable", answer.unavailable);
  if ("error" in answer) return failure("could not run", answer.error);
  if ("interrupted" in answer) return { trouble: "cut off", texts: [] };
  if (!("code" in answer)) {
    const conflict = "conflicts" in answer && answer.conflicts.length > 0;
    return {
      trouble: conflict ? "conflict" : undefined,
      found: foundIn(answer),
      texts: [["Result", valueText(answer)]],
    };
  }
  const { code, timedOut, stdout, stderr, printed = {} } = answer;
  return {
    trouble: timedOut ? "timed out" : code === 0 ? undefined : `exit ${code}`,
    found: foundIn(printed),
    texts: [
      ["Output", stripVTControlCharacters(stdout)],
      ["Error output", stripVTControlCharacters(stderr)],
    ],
  };
}
