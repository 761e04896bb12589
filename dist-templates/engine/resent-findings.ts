import { type RunFinding, SEVERITIES, worstFirst } from "#protocol/findings.ts";

/**
 * The findings of a reviewer who was sent back: those of the new answer, and each earlier one that it does not repeat.
 * A resend goes to a fresh agent, so a finding that it leaves out or makes milder has not been shown to be wrong.
 */
export function withEarlierFindings(earlier: readonly RunFinding[], latest: readonly RunFinding[]): RunFinding[] {
  const likenesses: ((old: RunFinding, now: RunFinding) => boolean)[] = [
    (old, now) => old.problem === now.problem,
    (old, now) => old.location !== undefined && old.location === now.location,
    // It was sent back to be rewritten, so neither its words nor its place need be the same.
    (old, now) => old.ungrounded === true && old.severity === now.severity,
  ];
  const unpaired = new Set(latest);
  let left = worstFirst(earlier);
  for (const isAlike of likenesses) {
    left = left.filter((old) => {
      const repeat = [...unpaired].find(
        (now) => isAlike(old, now) && SEVERITIES.indexOf(now.severity) <= SEVERITIES.indexOf(old.severity),
      );
      return !(repeat && unpaired.delete(repeat));
    });
  }
  return [...latest, ...left];
}
