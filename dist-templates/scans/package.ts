/** One package, by name, before anything has been installed. */
import { distance } from "fastest-levenshtein";
import type { Finding } from "#protocol/findings.ts";
import { OpcError } from "#system/errors.ts";
import { judgeListing } from "./dependencies.ts";
import { npm } from "./packages/npm.ts";
import { pypi } from "./packages/pypi.ts";
import type { Scan } from "./scan.ts";

interface Options {
  registry: string;
  name: string;
  days: number;
  popular: string[];
}

/** Each reads the name as the one dependency of a manifest, and so spells it as its registry does. */
const REGISTRIES = new Map([
  [
    "npm",
    { ecosystem: npm, path: "package.json", text: (name: string) => JSON.stringify({ dependencies: { [name]: "*" } }) },
  ],
  ["pypi", { ecosystem: pypi, path: "requirements.txt", text: (name: string) => name }],
]);

export const scan: Scan<Options> = async ({ registry, name, days, popular }, context) => {
  const known = REGISTRIES.get(registry);
  const manifest = known?.ecosystem.read(known.path, known.text(name));
  const dependency = manifest?.dependencies[0];
  if (!known || !manifest || !dependency) {
    throw new OpcError("scan", `"${name}" on "${registry}" is not the name of a package on npm or pypi.`);
  }
  const { ecosystem, path } = known;
  const listing = await ecosystem.lookUp(dependency, { path, manifest, others: [] }, context);
  const listed = judgeListing({ name, path, line: 1 }, listing, days).map(({ severity, problem, why }) => ({
    severity,
    problem,
    why,
  }));
  return [...listed, ...lookAlikes(dependency.name, popular)];
};

function lookAlikes(name: string, popular: string[]): Finding[] {
  const letters = (text: string): string => [...text].sort().join("");
  // Two letters that changed places are two edits.
  const isNear = (other: string): boolean => distance(name, other) <= (letters(name) === letters(other) ? 2 : 1);
  const meant = popular.includes(name) ? undefined : popular.find(isNear);
  if (meant === undefined) return [];
  const why = "Harmful packages are published under slips of popular names.";
  return [{ severity: "warning", problem: `The name "${name}" is one slip away from "${meant}".`, why }];
}
