import { createInterface } from "node:readline/promises";
import { FORM_CHOICE } from "#protocol/effects.ts";
import type { Decision } from "#runtime/runs/decide.ts";
import type { Wait } from "#runtime/runs/waits.ts";
import { excerpt, oneLine } from "#system/terminal.ts";
import { meaningOf } from "./choices.ts";
import { type Ask, fillForm } from "./form.ts";
import { findingLines, section, wrap } from "./parts.ts";
import { waitTitle } from "./wording.ts";

/** Asks at the terminal. Gives nothing if the person leaves it for later, or once `signal` is aborted. */
export async function askInPlace(wait: Wait, signal: AbortSignal): Promise<Decision | undefined> {
  const output = process.stderr;
  const findings = wait.findings.filter(({ problem }) => problem !== wait.reason);
  const choices = wait.kind === "ask" || wait.limits ? [] : wait.choices;
  const lines = [
    ...section(waitTitle(wait), wrap(excerpt(wait.reason, 200), 2)),
    ...section("Findings", findingLines(findings, 10, 12)),
    ...section(
      "Choices",
      choices.map((choice) => `${choice.padEnd(7)}${meaningOf(wait, choice)}`),
    ),
  ];
  output.write(`${lines.join("\n")}\n\n`);

  const terminal = createInterface({ input: process.stdin, output, signal });
  // Reading through the iterator keeps lines that are typed or pasted ahead. Ctrl-C and Ctrl-D end it.
  const typed = terminal[Symbol.asyncIterator]();
  const ask = async (question: string): Promise<string | undefined> => {
    terminal.setPrompt(question);
    terminal.prompt();
    const { value, done } = await typed.next();
    if (done) output.write("\n");
    return done ? undefined : value.trim();
  };
  try {
    if (!wait.schema) return await interview(wait, ask);
    const values = await fillForm(wait.schema, ask, (line) => output.write(`${line}\n`));
    return values && { choice: FORM_CHOICE, output: values };
  } finally {
    terminal.close();
  }
}

async function choose(ask: Ask, what: string, options: readonly string[]): Promise<string | undefined> {
  for (;;) {
    const typed = await ask(`${what} (${oneLine(options.join(", "), 400)}), or Enter to decide later: `);
    if (!typed) return undefined;
    const begins = options.filter((option) => option.toLowerCase().startsWith(typed.toLowerCase()));
    const chosen = options.includes(typed) ? typed : begins.length === 1 ? begins[0] : undefined;
    if (chosen !== undefined) return chosen;
  }
}

async function interview(wait: Wait, ask: Ask): Promise<Decision | undefined> {
  const choice = await choose(ask, "Your choice", wait.choices);
  if (choice === undefined) return undefined;
  const halt = wait.kind === "ask" ? undefined : choice;
  if (wait.limits || halt === "stop" || choice === "approve") return { choice };
  if (halt === "skip") {
    const note = await ask("Why may the run go on without it? ");
    const acceptRisk = Boolean(
      note && wait.security && (await ask('This is a security gate. Type "yes" to accept the risk: ')) === "yes",
    );
    return note && (acceptRisk || !wait.security) ? { choice, note, acceptRisk } : undefined;
  }
  const target = halt === "goto" ? await choose(ask, "Back to which step", wait.targets ?? []) : undefined;
  if (halt === "goto" && target === undefined) return undefined;
  const note = await ask("A note for the agents (optional): ");
  return note === undefined ? undefined : { choice, target, note };
}
