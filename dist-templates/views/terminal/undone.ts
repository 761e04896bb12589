/** Which work `isolate` took back. A view that shows such work must say so. */
import type { Visit } from "#protocol/trace.ts";

/** The visit's own address, or those of its items. A script of the first release says it only in a notice. */
export function undoneIn({ undone, notices }: Visit): string[] {
  return (
    undone ?? notices.flatMap((notice) => /^The changes of "(.+?)" were (?:undone|not merged)/.exec(notice)?.[1] ?? [])
  );
}

/** The visits that were undone, and all those inside them. */
export function undoneVisits(visits: readonly Visit[], isInside = false, into = new Set<Visit>()): Set<Visit> {
  for (const visit of visits) {
    const addresses = new Set(undoneIn(visit));
    const isUndone = isInside || addresses.has(visit.address);
    if (isUndone) into.add(visit);
    for (const [index, branch] of visit.branches.entries()) {
      undoneVisits(branch, isUndone || addresses.has(`${visit.address}[${index}]`), into);
    }
  }
  return into;
}
