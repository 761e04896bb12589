import picomatch from "picomatch";
import type { Finding } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { count } from "#system/amounts.ts";
import { filesIn, readContents } from "#workspace/git/diff.ts";
import type { Dependency, Ecosystem, Listing, ManifestSource, PackageManifest } from "./packages/ecosystem.ts";
import { ECOSYSTEMS } from "./packages/index.ts";
import { changedText } from "./reading/changed-text.ts";
import { lineFinder } from "./reading/text.ts";
import type { Change, Ignoring, Scan } from "./scan.ts";

const AT_ONCE = 8;
const DAY_MS = 24 * 60 * 60 * 1000;

interface Added extends Dependency, ManifestSource {
  ecosystem: Ecosystem;
  line: number;
}

export const scan: Scan<Ignoring & { days: number; allow: string[] }> = async (options, context) => {
  const ignored = globMatcher(["**/node_modules/**", "**/vendor/**", ...options.ignore]);
  const change = await context.change();
  const added: Added[] = [];
  for (const ecosystem of Object.values(ECOSYSTEMS)) {
    const found = await addedPackages(change, ecosystem, (path) => ecosystem.manifests.test(path) && !ignored(path));
    added.push(...found.filter(({ name }) => !picomatch.isMatch(name, options.allow.filter(Boolean), { bash: true })));
  }
  const findings: Finding[] = [];
  for (let start = 0; start < added.length; start += AT_ONCE) {
    const judged = added.slice(start, start + AT_ONCE).map(async (dependency) => {
      return judgeListing(dependency, await dependency.ecosystem.lookUp(dependency, dependency, context), options.days);
    });
    findings.push(...(await Promise.all(judged)).flat());
  }
  return findings;
};

/** Packages that the change names, that no changed manifest named before, and that are not the project's own. */
async function addedPackages(
  change: Change,
  ecosystem: Ecosystem,
  wanted: (path: string) => boolean,
): Promise<Added[]> {
  const files = await changedText(change, wanted);
  const known = new Set(
    files
      .flatMap(({ oldPath, before }) => readIfSound(ecosystem, oldPath, before)?.dependencies ?? [])
      .map(({ name }) => name),
  );
  const added: Omit<Added, "others">[] = [];
  for (const { path, after } of files.filter((file) => file.after.trim() !== "")) {
    const manifest = ecosystem.read(path, after);
    const lineAt = lineFinder(after);
    for (const dependency of manifest.dependencies) {
      if (known.has(dependency.name)) continue;
      known.add(dependency.name);
      added.push({ ...dependency, ecosystem, path, manifest, line: lineAt(offsetOf(dependency.written, after)) });
    }
  }
  if (added.length === 0) return [];
  const manifests = (await filesIn(change.workspace, change.to)).filter(({ path }) => wanted(path));
  const contents = await readContents(
    change.workspace,
    manifests.map(({ version }) => version.id),
  );
  const others = manifests.flatMap(
    ({ path, version }) => readIfSound(ecosystem, path, new TextDecoder().decode(contents.get(version.id))) ?? [],
  );
  const own = new Set(others.map(({ name }) => name));
  return added.filter(({ name }) => !own.has(name)).map((dependency) => ({ ...dependency, others }));
}

/** A manifest that this change did not break is not its fault, and names nothing. */
function readIfSound(ecosystem: Ecosystem, path: string, text: string): PackageManifest | undefined {
  try {
    return ecosystem.read(path, text);
  } catch {
    return undefined;
  }
}

function offsetOf(written: string, text: string): number {
  const name = written.replace(/[^\w]/g, "\\$&");
  const after = Math.max(0, text.search(/dependencies"?\s*[:=\]>]/i));
  const pattern = new RegExp(`(?<=^[ \\t]*|["'<>]|require |dependencies\\.)${name}(?![\\w./-])`, "m");
  const later = text.slice(after).search(pattern);
  return later === -1 ? Math.max(0, text.search(pattern)) : after + later;
}

export function judgeListing(
  { name, path, line }: Pick<Added, "name" | "path" | "line">,
  listing: Listing,
  days: number,
): Finding[] {
  const location = `${path}:${line}`;
  if (!listing.exists) {
    const why = "Anyone could publish a package under that name, and it would be installed.";
    const problem = `The package "${name}" does not exist on ${listing.registry}.`;
    return [{ severity: "critical", problem, location, why, fix: "Correct the name, or remove it." }];
  }
  if (days === 0) return [];
  if (listing.published === undefined) {
    const problem = `The package "${name}" exists, but ${listing.registry} does not say how old it is.`;
    return [{ severity: "suggestion", problem, location }];
  }
  if (Date.now() - listing.published >= days * DAY_MS) return [];
  const date = new Date(listing.published).toISOString().slice(0, 10);
  return [
    {
      severity: "critical",
      problem: `The package "${name}" was first published on ${date}, less than ${count(days, "day")} ago.`,
      location,
      why: "Harmful packages are published under likely names, and most are found within weeks.",
      fix: "Use an established package, or have a person check this one and accept the finding.",
    },
  ];
}
