import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Effect, PersonAnswer, PersonEffect } from "#protocol/effects.ts";
import type { Agents } from "#runtime/runs/agents.ts";
import { AnswerBook } from "./answer-book.ts";
import { agentReply, personReply, type ScriptedReply } from "./replies.ts";
import { type Scenario, ScenarioMistake } from "./scenario.ts";

/** A `write` to a path that starts with this goes to the run's own folder, as an agent's evidence does. */
const ARTIFACTS = "$OPC_ARTIFACTS/";

export interface ScriptedAnswers {
  agents: Agents;
  /** Undefined where the scenario leaves the run waiting. */
  decide(effect: PersonEffect): PersonAnswer | undefined;
}

/** Agents and people for a real run. `answered` is what the run has behind it, so that lists go on where they were. */
export function scriptedAnswers(scenario: Scenario, answered: readonly Effect[] = []): ScriptedAnswers {
  const book = new AnswerBook(scenario);
  for (const effect of answered) if (effect.kind === "agent" || effect.kind === "person") book.take(effect);
  return {
    async agents(effect, { root, artifacts }) {
      const { reply, write } = agentReply(effect, book.take(effect));
      writeFiles(effect.tree ?? root, artifacts, write);
      return { answer: { reply } };
    },
    decide(effect) {
      const entry = book.take(effect);
      return entry && personReply(effect, entry);
    },
  };
}

function writeFiles(tree: string, artifacts: string, write: ScriptedReply["write"]): void {
  const files = Object.entries(write).map(([path, text]) => {
    const [folder, inside] = path.startsWith(ARTIFACTS) ? [artifacts, path.slice(ARTIFACTS.length)] : [tree, path];
    const file = throughLinks(resolve(folder, inside));
    if (file.startsWith(realpathSync(folder) + sep)) return { file, text };
    throw new ScenarioMistake(`The scenario writes "${path}", which is outside the project. Use a path inside it.`);
  });
  for (const { file, text } of files) {
    if (text === null) {
      rmSync(file, { force: true });
      continue;
    }
    // In place: a temporary file that a crash left would join the change, and a cut-off answer is given again.
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

/** The real path of a file that may not exist yet. */
function throughLinks(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(throughLinks(dirname(path)), basename(path));
}
