import type { StrategistReply } from "#protocol/answers.ts";
import { isConfirmation } from "#protocol/findings.ts";
import { requestWatched } from "./agents.ts";
import { critical, inside } from "./context.ts";
import { strategistBrief } from "./prompts.ts";
import type { Context, Ending, Strategist } from "./types.ts";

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
    const { visit } = at;
    visit.advice = [...(visit.advice ?? []), { summary, approach, wall, role, afterRounds: visit.rounds.length }];
    if (wall) return withConfirmation(at, ending, wall, `${role} confirms the blocker (${wall}): ${summary}`);
    at.approaches.push(approach);
    return undefined;
  };
}

/** A route carries findings and no reason, so there the strategist's words become one. */
function withConfirmation(at: Context, ending: Ending, blocker: string, words: string): Ending {
  const reason = `${ending.reason}\n${words}`;
  if (!isConfirmation(blocker) || !at.routed.includes(blocker)) return { ...ending, reason };
  return { ...ending, reason, confirmed: blocker, findings: [critical(at, words), ...ending.findings] };
}
