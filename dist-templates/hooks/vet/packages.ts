/** Looks up the packages that a command is about to install. The registry code is too large for the hook's bundle. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import picomatch from "picomatch";
import type { Install } from "#policy/installs.ts";
import type { PackageSettings } from "#protocol/rule.ts";
import { judgeListing, scan } from "#scans/dependencies.ts";
import { cargo } from "#scans/packages/cargo.ts";
import type { Ecosystem, PackageManifest } from "#scans/packages/ecosystem.ts";
import { npm } from "#scans/packages/npm.ts";
import { pypi } from "#scans/packages/pypi.ts";
import { rubygems } from "#scans/packages/rubygems.ts";
import type { ScanContext } from "#scans/scan.ts";
import { readTextIfPresent } from "#system/files.ts";
import { slashed } from "#system/slashed.ts";
import { snapshotOfHead } from "#workspace/git/base.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import { openWorkspace } from "#workspace/git/store.ts";

export interface VetRequest {
  /** The project's work tree. This and the install's folder are native paths. */
  root: string;
  install: Install;
  settings: PackageSettings;
}

/** Well within the time that a host gives a hook. */
const TIMEOUT_MS = 60_000;

/** Each gives the packages as a manifest in the command's folder would list them, for the scan's own look-up. */
const MANIFESTS = {
  npm: npmManifest,
  pypi: pythonManifest,
  cargo: (root: string, install: Install) => plainManifest(root, install, "Cargo.toml", cargo),
  rubygems: (root: string, install: Install) => plainManifest(root, install, "Gemfile", rubygems),
};

/** One sentence for each package that does not exist or is too new. Throws when a registry gives no answer. */
export async function vetPackages({ root, install, settings }: VetRequest): Promise<string[]> {
  const context: ScanContext = {
    root,
    folder: root,
    artifacts: root,
    signal: AbortSignal.timeout(TIMEOUT_MS),
    async change() {
      const workspace = await openWorkspace(root);
      return { workspace, from: await snapshotOfHead(workspace), to: await snapshotOf(workspace), notice: () => {} };
    },
  };
  const ecosystem = { npm, pypi, cargo, rubygems }[install.registry];
  const { path, manifest } = MANIFESTS[install.registry](root, install);
  const named = manifest.dependencies.filter(({ name }) => !picomatch.isMatch(name, settings.allow, { bash: true }));
  const findings = await Promise.all([
    ...named.map(async (dependency) => {
      const listing = await ecosystem.lookUp(dependency, { path, manifest, others: [] }, context);
      return judgeListing({ name: dependency.name, path, line: 1 }, listing, settings.days);
    }),
    // An install also fetches whatever has been added to a manifest since the last commit.
    install.runs ? [] : scan({ ...settings, ignore: [] }, context),
  ]);
  return [...new Set(findings.flat().flatMap(({ severity, problem }) => (severity === "critical" ? problem : [])))];
}

function npmManifest(root: string, { folder, packages, runs }: Install): { path: string; manifest: PackageManifest } {
  const entries = packages.flatMap((typed) => {
    const [, name, range = "*"] = /^((?:@[\w.-]+\/)?\w[\w.-]*)(?:@(.+))?$/.exec(typed) ?? [];
    if (!name || /\.(tgz|tar|tar\.gz)$/.test(name)) return [];
    const isThere =
      range === "*" && [name, ...(runs ? [`.bin/${name}`] : [])].some((entry) => isInstalled(folder, entry));
    return isThere ? [] : [[name, range]];
  });
  const path = slashed(root, join(folder, "package.json"));
  return { path, manifest: npm.read(path, JSON.stringify({ dependencies: Object.fromEntries(entries) })) };
}

function isInstalled(folder: string, entry: string): boolean {
  return (
    existsSync(join(folder, "node_modules", entry)) ||
    (dirname(folder) !== folder && isInstalled(dirname(folder), entry))
  );
}

function pythonManifest(root: string, { folder, packages }: Install): { path: string; manifest: PackageManifest } {
  const lines = packages.map((typed) => typed.replace(/@[\w.^~<>=]+$/, ""));
  const { dependencies } = pypi.read("requirements.txt", lines.join("\n"));
  // The project may name indexes of its own.
  const file = join(folder, "pyproject.toml");
  const path = slashed(root, file);
  return { path, manifest: { ...pypi.read(path, readTextIfPresent(file) ?? ""), dependencies } };
}

/** For a registry whose packages are typed as a name, with at most a version after `@` or `:`. */
function plainManifest(
  root: string,
  { folder, packages }: Install,
  name: string,
  ecosystem: Ecosystem,
): { path: string; manifest: PackageManifest } {
  const names = packages.flatMap((typed) => /^(\w[\w.-]*)(?<!\.gem)(?:[@:].*)?$/.exec(typed)?.[1] ?? []);
  const dependencies = names.map((written) => ({
    name: ecosystem === cargo ? written.toLowerCase() : written,
    written,
  }));
  const path = slashed(root, join(folder, name));
  return { path, manifest: { ...ecosystem.read(path, readTextIfPresent(join(folder, name)) ?? ""), dependencies } };
}
