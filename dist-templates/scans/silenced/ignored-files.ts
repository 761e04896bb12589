/** Files that a new line of a .gitignore keeps out of the change, and so away from every scan and reviewer. */
import { fromBytes, git, records, terminated, tryGit } from "#workspace/git/run.ts";
import { languageOf } from "../reading/code.ts";
import { safeQuote } from "../scan.ts";
import type { ChangedFile, Silencing } from "./silencing.ts";

export const isGitignore = (path: string): boolean => /(^|\/)\.gitignore$/.test(path);

/** What tools write, which is what a .gitignore is for. */
const OUTPUT = new RegExp(
  [
    String.raw`(^|/)(node_modules|dist|build|out|target|coverage|htmlcov|vendor|venv|env|site-packages|__pycache__|_build|generated|__generated__|storybook-static|playwright-report|test-results|[\w.-]+\.egg-info|\.[\w.-]+)/`,
    String.raw`\.(log|pyc|class|o|map|tsbuildinfo|d\.ts|min\.js|gen\.\w+|generated\.\w+)$|(^|/)(\.DS_Store|\.coverage|\.\w*cache)$`,
  ].join("|"),
);

export async function hiddenFiles(folder: string, gitignores: ChangedFile[]): Promise<Silencing[]> {
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());
  const added = gitignores.filter(({ before, after }) => {
    const known = new Set(linesOf(before));
    return linesOf(after).some((line) => /^[^#!]/.test(line) && !known.has(line));
  });
  const place = { cwd: folder };
  if (added.length === 0) return [];
  const prefix = await tryGit(place, ["rev-parse", "--show-prefix"]);
  if (prefix.code !== 0)
    return added.map(({ path }) => ({ problem: `${path} has new lines, which may hide files.`, path, sure: false }));

  const list = async (...options: string[]): Promise<string[]> =>
    records(await git(place, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", ...options])).filter(
      (name) => !OUTPUT.test(name),
    );
  // Folders first, so that node_modules and its like are not walked.
  const top = await list("--directory");
  const folders = top.filter((name) => name.endsWith("/")).map((name) => `:(literal)${fromBytes(name)}`);
  const names = [
    ...top.filter((name) => !name.endsWith("/")),
    ...(folders.length > 0 ? await list("--", ...folders) : []),
  ];
  const { stdout } = await tryGit(place, ["check-ignore", "-z", "--verbose", "--stdin"], terminated(names));

  const found = new Map<string, Silencing>();
  const fields = stdout.toString().split("\0");
  for (let at = 0; at + 3 < fields.length; at += 4) {
    const [source, line, pattern = "", hidden = ""] = fields.slice(at, at + 4);
    const file = added.find(({ path }) => `${prefix.stdout.toString().trim()}${path}` === source);
    const key = `${source}:${line}`;
    const sure = languageOf(hidden) !== undefined;
    if (!file || linesOf(file.before).includes(pattern.trim()) || found.get(key)?.sure || (found.has(key) && !sure))
      continue;
    const problem = `The new line ${safeQuote(pattern)} in ${file.path} hides ${hidden} from git, the scans and reviewers.`;
    found.set(key, { problem, path: file.path, line: Number(line), sure });
  }
  return [...found.values()];
}
