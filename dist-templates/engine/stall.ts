import type { Finding } from "#protocol/findings.ts";

const ROUNDS_WITHOUT_A_NEW_LOW = 5;

/** Takes each round's findings and how many tests failed, and says why the loop has stalled, if it has. */
export type StallWatch = (findings: Finding[], failures?: number) => string | undefined;

export function watchForStall(patience: number): StallWatch {
  const seen = new Map<string, number>();
  let fewest = Infinity;
  let sinceFewest = 0;
  let fewestFailures = Infinity;
  return (findings, failures = 0) => {
    // A command's failure is one finding, however many tests it names.
    const failsLess = failures > 0 && failures < fewestFailures;
    if (failsLess) {
      fewestFailures = failures;
      seen.clear();
    }
    const key = JSON.stringify([...new Set(findings.map(essenceOf))].sort());
    const times = (seen.get(key) ?? 0) + 1;
    seen.set(key, times);
    sinceFewest = failsLess || findings.length < fewest ? 0 : sinceFewest + 1;
    fewest = Math.min(fewest, findings.length);
    if (times >= patience) return `The fixes have stalled: the same findings were seen ${times} times.`;
    if (sinceFewest < ROUNDS_WITHOUT_A_NEW_LOW) return undefined;
    return `The fixes have stalled: ${sinceFewest} judgings in a row brought no fewer findings.`;
  };
}

/** A finding without its line numbers and timings. Other numbers stay: "4 failing" after "5 failing" is progress. */
function essenceOf({ problem, location = "" }: Finding): string {
  return `${location} ${problem}`
    .replace(/\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?/g, "")
    .replace(/\b\d+(\.\d+)? ?(ns|µs|us|ms|s|secs?|seconds?|m|mins?|minutes?)\b/g, "")
    .replace(/\b(duration|elapsed|time|took|lines?)(_ms)?[:= ] ?\d+(\.\d+)?/gi, "")
    .replace(/:\d+/g, "")
    .replace(/\s+/g, " ");
}
