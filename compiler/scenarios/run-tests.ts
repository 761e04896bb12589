/** Plays scenario files against the scripts that the sources compile to. Writes nothing. */

import { basename, extname } from "node:path";
import { type Scenario, ScenarioMistake } from "#hosts/scripted/scenario.ts";
import type { Json, JsonObject } from "#protocol/json.ts";
import { OpcError } from "#system/errors.ts";
import { slashed } from "#system/slashed.ts";
import { isError } from "../diagnostics/diagnostic.ts";
import { type LoadedScenario, loadScenario } from "../load/scenarios.ts";
import { Sources } from "../load/sources.ts";
import { type ListedItem, listItems } from "../resolve/listing.ts";
import { type Build, type Diagnosed, isBuild, scriptOf } from "../store/build.ts";
import { readCurrentBuild } from "../store/dist-folder.ts";
import { invalidSources } from "../store/ensure.ts";
import { compileWith, findItem } from "../store/one-run.ts";
import { RouteCoverage, type RouteName } from "./coverage.ts";
import { type Mismatch, mismatches } from "./expectations.ts";
import { playScenario } from "./play.ts";

export interface Failure {
  file: string;
  line: number;
  column: number;
  message: string;
  expected?: Json;
  actual?: Json;
}

export interface ScenarioResult {
  name: string;
  file: string;
  passed: boolean;
  failures: Failure[];
}

export interface TestResults {
  scenarios: ScenarioResult[];
  routes: { total: number; untaken: RouteName[] };
}

interface Case extends LoadedScenario {
  path: string;
  /** The flow or runbook that it names, or why there is none. Missing when the file has errors. */
  item?: ListedItem | string;
}

const NO_FLOW = "The scenario does not say what to play. Add `flow: NAME`.";

/** Routes are counted in the project's own flows, and in any other flow that a scenario names, with its sub-flows. */
export async function runTests(root: string, files: readonly string[]): Promise<TestResults> {
  const items = listItems(root);
  const sources = new Sources();
  const cases = files.map((path): Case => {
    const loaded = loadScenario(root, path, sources);
    if (loaded.value === undefined) return { ...loaded, path };
    const { flow } = loaded.value as Scenario;
    return { ...loaded, path, item: flow === undefined ? NO_FLOW : findItem(items, ["flow", "runbook"], flow) };
  });

  const own = items.filter(({ origin, kind }) => origin === "project" && (kind === "flow" || kind === "runbook"));
  const ownNames = new Set(own.map(({ name }) => name));
  const builds = new BuildsByVars(root, cases);
  const plainBuild = await builds.with({});
  if (!isBuild(plainBuild)) throw invalidSources(plainBuild);
  const coverage = new RouteCoverage();
  for (const { outline } of Object.values(plainBuild.manifest.workflows)) {
    coverage.addFlows(Object.fromEntries(Object.entries(outline.flows).filter(([name]) => ownNames.has(name))));
  }

  const scenarios: ScenarioResult[] = [];
  for (const one of cases) {
    const failures = await failuresOf(one, builds, coverage);
    const name = basename(one.path, extname(one.path));
    scenarios.push({ name, file: slashed(root, one.path), passed: failures.length === 0, failures });
  }
  return { scenarios, routes: { total: coverage.total, untaken: coverage.untaken() } };
}

const varsOf = ({ value }: Case): JsonObject => (value as Scenario | undefined)?.vars ?? {};

/** Scenarios that set the same vars share one compilation, and `.opc/dist/` serves where it can. */
class BuildsByVars {
  readonly #root: string;
  readonly #cases: readonly Case[];
  readonly #made = new Map<string, Promise<Build | Diagnosed>>();

  constructor(root: string, cases: readonly Case[]) {
    this.#root = root;
    this.#cases = cases;
  }

  with(vars: JsonObject): Promise<Build | Diagnosed> {
    const key = JSON.stringify(vars);
    const build = this.#made.get(key) ?? this.#make(key, vars);
    this.#made.set(key, build);
    return build;
  }

  async #make(key: string, vars: JsonObject): Promise<Build | Diagnosed> {
    const sharing = this.#cases.filter((one) => JSON.stringify(varsOf(one)) === key);
    const items = sharing.flatMap(({ item }) => (typeof item === "object" ? [item] : []));
    const current = key === "{}" ? readCurrentBuild(this.#root) : undefined;
    if (current && items.every(({ name }) => Object.hasOwn(current.manifest.workflows, name))) return current;
    return compileWith(this.#root, items, vars);
  }
}

async function failuresOf(one: Case, builds: BuildsByVars, coverage: RouteCoverage): Promise<Failure[]> {
  const { item, spanOf } = one;
  const located = ({ at, ...mismatch }: Mismatch): Failure => {
    const { file, line, column } = spanOf(at);
    return { file, line, column, ...mismatch };
  };
  if (item === undefined) return errorsOf(one);
  if (typeof item === "string") return [located({ at: ["flow"], message: item })];

  try {
    const build = await builds.with(varsOf(one));
    if (!isBuild(build)) return errorsOf(build);
    const built = scriptOf(build, ({ workflows }) => workflows, item.name);
    if (item.origin !== "project") coverage.addFlows(built.workflow.outline.flows);

    const scenario = one.value as Scenario;
    const played = await playScenario(scenario, built);
    coverage.addRun(played.trace);
    return mismatches(played, scenario.expect).map(located);
  } catch (error) {
    if (!(error instanceof OpcError)) throw error;
    // Any other error came from the compiler, which sees only the scenario's vars.
    return [located({ at: error instanceof ScenarioMistake ? error.at : ["vars"], message: error.message })];
  }
}

function errorsOf({ diagnostics }: Pick<Diagnosed, "diagnostics">): Failure[] {
  return diagnostics.filter(isError).map(({ file, line, column, message, hint }) => ({
    file,
    line,
    column,
    message: `${message} ${hint ?? ""}`.trim(),
  }));
}
