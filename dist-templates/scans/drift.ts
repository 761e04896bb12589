/** Places that must say the same thing, and have come apart. It reads by patterns, so it only warns. */
import type { Finding } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { projectText, type TextFile } from "./reading/all-text.ts";
import { lineFinder } from "./reading/text.ts";
import { type Ignoring, type Scan, safeQuote } from "./scan.ts";

/** What a pattern's groups caught, and where. */
interface Match {
  groups: string[];
  location: string;
}

const SCRIPTS = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const STYLED = /\.(s?css|less|html|[cm]?[jt]sx?|vue|svelte|astro)$/;
const VERSIONED =
  /^(package(-lock)?\.json|manifest\.json|\.claude-plugin\/plugin\.json|pyproject\.toml|Cargo\.toml|VERSION)$/;

export const scan: Scan<Ignoring & { tokens: string[] }> = async (options, { change }) => {
  const isIgnored = globMatcher(["**/node_modules/**", "**/vendor/**", ...options.ignore]);
  const hasTokens = globMatcher(options.tokens);
  const files = await projectText(
    await change(),
    (path) => (VERSIONED.test(path) || STYLED.test(path) || hasTokens(path)) && !isIgnored(path),
  );
  const those = (test: (path: string) => boolean): TextFile[] => files.filter(({ path }) => test(path));
  return [
    ...versions(those((path) => VERSIONED.test(path))),
    ...doubledPrefixes(those((path) => SCRIPTS.test(path))),
    ...tokens(
      those(hasTokens),
      those((path) => STYLED.test(path) && !hasTokens(path)),
    ),
  ];
};

function matchesIn({ path, text }: TextFile, pattern: RegExp): Match[] {
  const found = [...text.matchAll(pattern)];
  const lineAt = lineFinder(found.length > 0 ? text : "");
  return found.map((match) => ({ groups: match.slice(1), location: `${path}:${lineAt(match.index)}` }));
}

const warning = ({ location }: Match, problem: string): Finding => ({ severity: "warning", problem, location });

/** In TOML, only the version of the table that describes the project itself. */
const VERSION_FIELDS: [RegExp, RegExp][] = [
  [/\.json$/, /^(?:\t| {2}| {4})"version": *"(\d[^"]*)"/gm],
  [/\.toml$/, /^\[(?:project|package|tool\.poetry)\](?:\r?\n(?!\[).*)*?\r?\nversion *= *["'](\d[^"']*)/gm],
  [/VERSION$/, /^v?(\d\S*)/g],
];

function versions(files: TextFile[]): Finding[] {
  const [first, ...others] = files.flatMap((file) =>
    VERSION_FIELDS.flatMap(([name, field]) => (name.test(file.path) ? matchesIn(file, field).slice(0, 1) : [])),
  );
  return others
    .filter(({ groups }) => groups[0] !== first?.groups[0])
    .map((other) =>
      warning(other, `The version is ${other.groups[0]} here, and ${first?.groups[0]} at ${first?.location}.`),
    );
}

/** A name such as `baseURL` or `API_BASE`, whose text ends in a path. */
const BASE_URL =
  /\b\w{0,30}(?:base_?ur[li]|api_?(?:base|url))\w{0,30}["']?\s*[:=][^\n;,]{0,120}?["'`](?:https?:\/\/[^/"'`\s]+)?((?:\/[\w.-]+)+)\/?["'`]/gi;
/** A call of a client, or a path after an inserted base. `app` and `router` declare routes. */
const REQUEST =
  /(?:(?<!\b(?:app|\w{0,30}[rR]outer|routes|server|fastify))\.(?:get|post|put|patch|delete)(?:<[^>\n]{0,80}>)?\(\s*["'`]|\$\{\w{0,30}(?:base|api)\w{0,30}\})(\/[\w./-]+)/gi;

function doubledPrefixes(files: TextFile[]): Finding[] {
  const bases = files.flatMap((file) => matchesIn(file, BASE_URL));
  if (bases.length === 0) return [];
  return files
    .flatMap((file) => matchesIn(file, REQUEST))
    .flatMap((request) => {
      const base = bases.find(({ groups }) => `${request.groups[0]}/`.startsWith(`${groups[0]}/`));
      if (!base) return [];
      return warning(request, `This path repeats ${base.groups[0]}, which the base URL at ${base.location} ends in.`);
    });
}

const DECLARATION = /(?<![\w-])(--[\w-]+)`?: *`?([^;`}\n]+)/g;

function tokens(sources: TextFile[], styles: TextFile[]): Finding[] {
  if (styles.length === 0) return [];
  const plain = ({ groups }: Match): string => (groups[1] ?? "").replace(/\s/g, "").toLowerCase();
  const used = new Set([...sources, ...styles].flatMap(({ text }) => text.match(/(?<=var\( ?)--[\w-]+/g) ?? []));
  const declared = styles.flatMap((file) => matchesIn(file, DECLARATION));
  const designed = sources.flatMap((file) => matchesIn(file, DECLARATION));
  return designed.flatMap((token) => {
    const [name = "", value = ""] = token.groups;
    if (!used.has(name)) return warning(token, `Nothing uses the design token ${name}.`);
    // A theme may give it further values.
    const copies = declared.filter(({ groups }) => groups[0] === name);
    const [copy] = copies;
    if (!copy || copies.some((other) => plain(other) === plain(token))) return [];
    return warning(
      copy,
      `The design token ${name} has another value here than ${safeQuote(value)} at ${token.location}.`,
    );
  });
}
