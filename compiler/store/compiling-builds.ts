import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Manifest, Workflow } from "#protocol/manifest.ts";
import type { Builds, Built } from "#runtime/builds.ts";
import { personalFolder } from "../load/personal-pack.ts";
import { type Build, scriptOf } from "./build.ts";

async function savedBuild(root: string): Promise<Build> {
  return (await import("./ensure.ts")).ensureBuild(root);
}

async function shownVars(vars: Record<string, string>): Promise<Record<string, string>> {
  const { redact, secretValues } = await import("#protocol/redact.ts");
  const known = [...secretValues(process.env), ...secretValues(vars)];
  return Object.fromEntries(Object.entries(vars).map(([name, value]) => [name, redact(value, known)]));
}

/** The full opc's builds: `.opc/dist/`, made first if it is stale, or else a build for one run alone. */
export function compilingBuilds(make = savedBuild): Builds {
  let made: Promise<Build> | undefined;
  const build = (root: string): Promise<Build> => (made ??= make(root));

  const finder =
    <T extends Workflow>(kinds: ("flow" | "runbook" | "gate")[], among: (manifest: Manifest) => Record<string, T>) =>
    async (root: string, name: string, vars: Record<string, string>): Promise<Built<T>> => {
      const whole = Object.keys(vars).length === 0 ? await build(root) : undefined;
      if (whole && Object.hasOwn(among(whole.manifest), name)) return scriptOf(whole, among, name);
      const { compileItem } = await import("./one-run.ts");
      const built = scriptOf(await compileItem(root, kinds, name, vars), among, name);
      return whole ? built : { ...built, workflow: { ...built.workflow, replacedVars: await shownVars(vars) } };
    };

  return {
    program: "opc",
    manifest: async (root) => (await build(root)).manifest,
    async personalRunbooks(root) {
      if (!existsSync(join(personalFolder(), "runbooks"))) return [];
      return (await import("./personal-runbooks.ts")).personalRunbooks(root);
    },
    workflow: finder(["flow", "runbook"], ({ workflows }) => workflows),
    gate: finder(["gate"], ({ gates }) => gates),
  };
}
