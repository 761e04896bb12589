/** Checks a fetched `checkpoint.json`, whose values become folder names and arguments of git. */
import type { Checkpoint } from "./checkpoint.ts";

type Check = (value: unknown) => boolean;

const matches =
  (pattern: RegExp): Check =>
  (value) =>
    typeof value === "string" && pattern.test(value);
const isCommit = matches(/^([0-9a-f]{40}|[0-9a-f]{64})$/);
const isFolderName = matches(/^[^./\\\0]+$/);
const isRelative = matches(/^[^/\0][^\0]*$/);
const isObject: Check = (value) => typeof value === "object" && value !== null;
const isAbsentOr = (value: unknown, check: Check): boolean => value === undefined || check(value);
const isListOf = (value: unknown, check: Check): boolean => Array.isArray(value) && value.every(check);

/** The first field that is missing, or holds what opc never writes. */
export function damagedField({ epoch, inbox, card, work }: Checkpoint): string | undefined {
  if (!isAbsentOr(work, isObject)) return "work";
  const isSound = {
    epoch: Number.isInteger(epoch),
    inbox: isListOf(inbox, isObject),
    "card.at": Array.isArray(card.at),
    "card.waiting": isListOf(card.waiting, isObject),
    ...(work && {
      "work.source": isCommit(work.source),
      "work.head": isCommit(work.head),
      "work.merging": isAbsentOr(work.merging, isCommit),
      "work.ownCommits": isListOf(work.ownCommits, isCommit),
      "work.branch": isAbsentOr(work.branch, isRelative),
      "work.deleted": isListOf(work.deleted, isRelative),
      "work.worktree": isAbsentOr(work.worktree, isFolderName),
      "work.copies":
        isListOf(work.copies, isObject) &&
        work.copies.every(({ name, deleted }) => isFolderName(name) && isListOf(deleted, isRelative)),
    }),
  };
  return Object.entries(isSound).find(([, sound]) => !sound)?.[0];
}
