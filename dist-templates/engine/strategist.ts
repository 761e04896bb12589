import type { StrategistReply } from "#protocol/answers.ts";
import { requestWatched } from "./agents.ts";
import { inside } from "./context.ts";
import { strategistBrief } from "./prompts.ts";
import type { Strategist } from "./types.ts";

export function strategistRole(role: string): Strategist {
  return async (at, ending) => {
    // Its brief lists every earlier approach, so the prompt need not show the last one again.
    const outcome = await requestWatched<StrategistReply>(
      { ...inside(at, "strategist"), approaches: [] },
      {
        ...strategistBrief(at, ending),
        purpose: "strategist",
        role,
        fields: {
          approach: { type: "string", description: "A different way forward, as instructions for the next attempt." },
          wall: { type: "string", enum: ["blocked", "invalid-plan", "architectural-call"] },
        },
        optional: true,
        objections: ({ approach, wall }) =>
          Boolean(approach?.trim()) === Boolean(wall) ? ['Give either "approach" or "wall", and not both.'] : [],
      },
    );
    if ("refusal" in outcome) return { ...ending, reason: `${ending.reason}\n${outcome.refusal.reason}` };
    const { summary, approach = "", wall } = outcome.reply;
    if (wall) return { ...ending, reason: `${ending.reason}\n${role} confirms the blocker (${wall}): ${summary}` };
    at.approaches.push(approach);
    return undefined;
  };
}
