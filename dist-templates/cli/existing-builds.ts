/** The builds of the bundled runtime: what is in `.opc/dist/`, as it is. */

import { join } from "node:path";
import { parseJson } from "#protocol/json.ts";
import { MANIFEST_FORMAT, type Manifest, type Workflow } from "#protocol/manifest.ts";
import { didYouMean } from "#protocol/suggest.ts";
import type { Builds, Built } from "#runtime/builds.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readTextIfPresent } from "#system/files.ts";
import { DIST_FOLDER } from "#system/project.ts";
import { plain } from "#system/terminal.ts";

const REBUILD = "Run `opc build` with the full opc (the npm package opc-flows).";

function unusable(file: string, problem: string): OpcError {
  return new OpcError("not-built", `${DIST_FOLDER}/${file} ${problem}. ${REBUILD}`, EXIT.usage);
}

function readBuilt(root: string, file: string): string {
  const text = readTextIfPresent(join(root, DIST_FOLDER, file));
  if (text === undefined) throw unusable(file, "is missing");
  return text;
}

async function readManifest(root: string): Promise<Manifest> {
  const text = readBuilt(root, "manifest.json");
  const manifest = parseJson(text) as Manifest | undefined;
  if (!manifest?.workflows) throw unusable("manifest.json", "is damaged");
  if (manifest.format > MANIFEST_FORMAT) throw unusable("manifest.json", "was built by a newer opc than this runtime");

  const [first, ...others] = (await import("#system/build-record.ts")).staleSources(root);
  if (first !== undefined) {
    const changed = others.length > 0 ? `${first} and ${others.length} more` : first;
    process.stderr.write(plain(`warning: The build is stale (${changed} changed), and is used as it is. ${REBUILD}\n`));
  }
  return manifest;
}

function pick<T extends Workflow>(
  root: string,
  what: string,
  built: Record<string, T>,
  name: string,
  vars: object,
): Built<T> {
  if (Object.keys(vars).length > 0) {
    const message =
      "--var needs the compiler, and this is the bundled runtime. Use the full opc (the npm package opc-flows).";
    throw new OpcError("usage", message, EXIT.usage);
  }
  const workflow = Object.hasOwn(built, name) ? built[name] : undefined;
  if (workflow) return { workflow, source: readBuilt(root, workflow.script) };
  const known = Object.keys(built);
  const hint = didYouMean(name, known) ?? `Built here: ${known.join(", ") || "none"}.`;
  throw new OpcError("unknown-name", `No ${what} called "${name}" is built. ${hint}`, EXIT.usage);
}

export function existingBuilds(program: string): Builds {
  // Read once, so that a stale build is warned of once.
  let read: Promise<Manifest> | undefined;
  const manifest = (root: string): Promise<Manifest> => (read ??= readManifest(root));
  return {
    program,
    manifest,
    workflow: async (root, name, vars) => pick(root, "flow or runbook", (await manifest(root)).workflows, name, vars),
    gate: async (root, name, vars) => pick(root, "gate", (await manifest(root)).gates, name, vars),
  };
}
