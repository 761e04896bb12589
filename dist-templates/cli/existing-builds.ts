/** The builds of the bundled runtime: what is in `.opc/dist/`, as it is. */

import { join } from "node:path";
import { installedScript } from "#protocol/bridge.ts";
import { parseJson } from "#protocol/json.ts";
import { MANIFEST_FORMAT, type Manifest, type Workflow } from "#protocol/manifest.ts";
import { didYouMean } from "#protocol/suggest.ts";
import type { Builds, Built } from "#runtime/builds.ts";
import { hashText, readBuildRecord, staleSources } from "#system/build-record.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readTextIfPresent } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { HOW_TO_BUILD } from "#system/get-package.ts";
import { DIST_FOLDER } from "#system/project.ts";
import { plain } from "#system/terminal.ts";

function unusable(file: string, problem: string): OpcError {
  return new OpcError("not-built", `${DIST_FOLDER}/${file} ${problem}. ${HOW_TO_BUILD}`, EXIT.usage);
}

function readBuilt(root: string, file: string): string {
  const text = readTextIfPresent(join(root, DIST_FOLDER, file));
  if (text === undefined) throw unusable(file, "is missing");
  return text;
}

/** Where Claude Code's copy of a script is the committed one, the copy in `.opc/dist/` may be missing or out of date. */
function readScript(root: string, { name, script }: Workflow): string {
  const installed = readTextIfPresent(join(root, installedScript(name)))?.replaceAll("\r\n", "\n");
  const isBuilt = installed !== undefined && hashText(installed) === readBuildRecord(root)?.outputs?.[script];
  return isBuilt ? installed : readBuilt(root, script);
}

function readManifest(root: string): Manifest {
  const manifest = parseJson(readBuilt(root, "manifest.json")) as Manifest | undefined;
  refuseNewer(manifest, MANIFEST_FORMAT, `${DIST_FOLDER}/manifest.json`, "manifest");
  if (!manifest?.workflows) throw unusable("manifest.json", "is damaged");
  return manifest;
}

/**
 * A committed build that is stale is still the team's, and is used. One that this clone made for itself goes stale
 * with every pull, and would then judge by rules and gates that are no longer the project's, so it is made anew.
 */
async function currentManifest(root: string): Promise<Manifest> {
  const manifest = readManifest(root);
  const [first, ...others] = staleSources(root);
  if (first === undefined) return manifest;
  const stale = `The build is stale (${others.length > 0 ? `${first} and ${others.length} more` : first} changed)`;
  if (manifest.vendor !== false) {
    process.stderr.write(plain(`warning: ${stale}, and is used as it is. ${HOW_TO_BUILD}\n`));
    return manifest;
  }

  const { execa } = await import("execa");
  await execa("opc", ["build"], { cwd: root, localDir: root, preferLocal: true, stdio: "ignore", reject: false });
  if (staleSources(root).length === 0) return readManifest(root);
  throw new OpcError("not-built", `${stale}, and could not be made anew. ${HOW_TO_BUILD}`, EXIT.usage);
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
  if (workflow) return { workflow, source: readScript(root, workflow) };
  const known = Object.keys(built);
  const hint = didYouMean(name, known) ?? `Built here: ${known.join(", ") || "none"}.`;
  throw new OpcError("unknown-name", `No ${what} called "${name}" is built. ${hint}`, EXIT.usage);
}

export function existingBuilds(program: string): Builds {
  // Read once, so that a stale build is warned of once.
  let read: Promise<Manifest> | undefined;
  const manifest = (root: string): Promise<Manifest> => (read ??= currentManifest(root));
  return {
    program,
    manifest,
    workflow: async (root, name, vars) => pick(root, "flow or runbook", (await manifest(root)).workflows, name, vars),
    gate: async (root, name, vars) => pick(root, "gate", (await manifest(root)).gates, name, vars),
  };
}
