/** Writes the first sources of a project, and builds them. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import { HOST_IDS, type HostId } from "#protocol/hosts.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { findRoot } from "#system/project.ts";
import { render } from "../emit/templates.ts";
import { packagePath, readPackageFile } from "../package-files.ts";
import { ensureBuild } from "../store/ensure.ts";
import { filesAt } from "../store/files-at.ts";
import { VARS } from "./ecosystem.ts";
import { hostsInUse } from "./hosts.ts";
import { excludeFromLinters, type LinterEdit } from "./linters.ts";
import { recognise } from "./recognise.ts";

/** Copied as they are: Handlebars would take their `${{ }}` for its own. */
const STARTERS = "templates/init/starters";

interface StartedProject extends ReturnType<typeof recognise> {
  hosts: HostId[];
  files: string[];
  linters: LinterEdit[];
  /** The root of another opc project that this one lies in. */
  outer?: string;
}

export async function startProject(root: string): Promise<StartedProject> {
  const recognised = recognise(root);
  const { commands } = recognised;
  const hosts = hostsInUse(root);
  const vars = VARS.map((name) => stringify({ [name]: commands[name] ?? "" }, { lineWidth: 0 }).trimEnd());
  const settings = render("init/opc.yaml", {
    hosts: hosts.join(", "),
    knownHosts: HOST_IDS.join(", "),
    hasTest: Boolean(commands.test),
    vars: vars.flatMap((entry) => entry.split("\n")),
  });
  const files = new Map([[".opc/opc.yaml", settings]]);
  for (const path of filesAt(packagePath("."), STARTERS))
    files.set(path.replace(STARTERS, ".opc"), readPackageFile(path));

  const taken = [...files.keys(), ".opc/opc.yml"].find((path) => existsSync(join(root, path)));
  if (taken) {
    const hint = "Edit what is there and run `opc build`, or delete .opc/ to start again.";
    throw new OpcError("exists", `${taken} exists already, and init overwrites nothing. ${hint}`);
  }
  const outer = dirname(root) === root ? undefined : findRoot(dirname(root));
  for (const [path, content] of files) writeWhole(join(root, path), content);
  const linters = await excludeFromLinters(root, [...files.keys()]);
  await ensureBuild(root, { quiet: true });

  return { ...recognised, hosts, files: [...files.keys()], linters, outer };
}
