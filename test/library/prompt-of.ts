import { Run } from "#runtime/runs/run.ts";

/** All the prompts of a project's latest run at an address. */
export async function promptOf(project, address) {
  const effects = [];
  await Run.load(project.root, project.runs().at(-1), { onAnswered: (effect) => effects.push(effect) });
  return effects
    .flatMap((effect) => (effect.kind === "agent" && effect.address === address ? effect.prompt : []))
    .join("\n");
}
