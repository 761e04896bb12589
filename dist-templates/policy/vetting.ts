/** Decides a rule with `packages` for the act that it matched. */
import type { PackageSettings } from "#protocol/rule.ts";
import { type Act, UNKNOWN } from "./act.ts";
import type { PolicyFacts } from "./facts.ts";
import { installOf } from "./installs.ts";
import { baseName } from "./paths.ts";

const MANIFEST = /^(package\.json|pyproject\.toml|Pipfile|Cargo\.toml|Gemfile|.*requirements.*\.(txt|in))$/;

interface Objection {
  detail: string;
  /** The packages could not be judged, which is for a person to weigh. */
  unsure: boolean;
}

export async function vetInstall(
  settings: PackageSettings,
  act: Act,
  acts: readonly Act[],
  facts: PolicyFacts,
): Promise<Objection | undefined> {
  const install = installOf(act);
  if (!install) return undefined;
  const unsure = (detail: string): Objection => ({ detail, unsure: true });
  const earlier = acts.slice(0, acts.indexOf(act)).flatMap(({ touches }) => touches);
  if (!install.runs && earlier.some(({ access, path }) => access === "write" && MANIFEST.test(baseName(path)))) {
    return unsure("This line edits a manifest before it installs, so its packages cannot be looked up first.");
  }
  if (install.namesRegistry) return unsure("This line names a registry of its own, which opc does not look at.");
  if (install.packages.some((name) => name.startsWith(UNKNOWN))) {
    return unsure("A package's name is only known once the line runs. Write it out, so that it can be looked up.");
  }
  try {
    const problems = await facts.vetPackages(install, settings);
    return problems.length > 0 ? { detail: problems.join(" "), unsure: false } : undefined;
  } catch (error) {
    return unsure((error as Error).message);
  }
}
