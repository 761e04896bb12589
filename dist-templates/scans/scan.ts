import type { Finding } from "#protocol/findings.ts";
import type { Workspace } from "#workspace/git/store.ts";

/** Two snapshots, of which `to` is the files as they are now. */
export interface Change {
  workspace: Workspace;
  from: string;
  to: string;
  /** Tells the person of something that is no fault of the change, such as a file that could not be read. */
  notice(text: string): void;
}

export interface ScanContext {
  root: string;
  /** The project root, or the worktree that stands for it. */
  folder: string;
  artifacts: string;
  signal: AbortSignal;
  /** Takes a snapshot. */
  change(): Promise<Change>;
  /** What counts as work done: with what has passed before, and without what an unfinished run left. */
  work?(): Promise<Change>;
  /** In a fix loop, once a fixer has worked: what has changed since the files were first judged. */
  fixes?(): Promise<Change>;
}

/** Its options fit its record in `protocol/scans.ts`, defaults filled in. It throws an `OpcError` when it cannot judge. */
export type Scan<Options> = (options: Options, context: ScanContext) => Promise<Finding[]>;

export interface Ignoring {
  ignore: string[];
}

/** A long run of letters and digits, or the password in a URL. */
const SECRET_LIKE = /(?=[\w+/=-]{0,80}\d)[\w+/=-]{20,}|(?<=:\/\/[^\s:/]{1,80}:)[^\s@/]+(?=@)/g;

/** Text from a file, short enough to stand in a finding, and without what may be a credential. */
export function safeQuote(text: string): string {
  const line = text.slice(0, 300).trim().replace(/\s+/g, " ").replace(SECRET_LIKE, "***");
  return `"${line.length > 100 ? `${line.slice(0, 100)}...` : line}"`;
}

/**
 * The findings of the change, and of what a fixer did to it. A fixer is there to make the code meet the checks, so the
 * same edit weighs more when it made it. Of two findings at one place, the worse is kept.
 */
export async function withFixes(
  { change, fixes }: ScanContext,
  judge: (change: Change, byFixer: boolean) => Promise<Finding[]>,
): Promise<Finding[]> {
  const whole = await judge(await change(), false);
  if (!fixes) return whole;
  const blocks = ({ severity }: Finding): boolean => severity !== "suggestion";
  const known = new Set(whole.filter(blocks).map(({ problem }) => problem));
  const ofFixer = (await judge(await fixes(), true)).filter((found) => blocks(found) && !known.has(found.problem));
  const places = new Set(ofFixer.map(({ location }) => location));
  return [...whole.filter((found) => blocks(found) || !places.has(found.location)), ...ofFixer];
}
