import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import type { Reply } from "#cli/program.ts";
import { HOST_IDS, HOSTS, type HostId } from "#protocol/hosts.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { findRoot } from "#system/project.ts";
import { plain } from "#system/terminal.ts";
import { render } from "../emit/templates.ts";
import { CHECKS, VARS } from "../init/ecosystem.ts";
import { hostsInUse } from "../init/hosts.ts";
import { describeLinterEdit, excludeFromLinters } from "../init/linters.ts";
import { recognise } from "../init/recognise.ts";
import { packagePath, readPackageFile } from "../package-files.ts";
import { ensureBuild } from "../store/ensure.ts";
import { filesAt } from "../store/files-at.ts";

/** Copied as they are: Handlebars would take their `${{ }}` for its own. */
const STARTERS = "templates/init/starters";

const titlesOf = (hosts: HostId[]): string[] => hosts.map((id) => HOSTS[id].title);

export async function init(root: string): Promise<Reply> {
  const { kinds, commands, notes } = recognise(root);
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

  const list = (words: string[], type: Intl.ListFormatType): string =>
    new Intl.ListFormat("en", { type }).format(words);
  const text = render("init/next-steps.txt", {
    kinds: plain(list(kinds, "conjunction")),
    commands: VARS.flatMap((name) => (commands[name] ? plain(`${`${name}:`.padEnd(14)}${commands[name]}`) : [])),
    unset: list(
      CHECKS.filter((name) => name !== "test" && !commands[name]),
      "disjunction",
    ),
    notes: notes.map((note) => plain(note)),
    hosts: list(titlesOf(hosts), "conjunction"),
    otherHosts: list(titlesOf(HOST_IDS.filter((id) => !hosts.includes(id))), "disjunction"),
    hasTest: Boolean(commands.test),
    linters: linters.map(describeLinterEdit),
    outer: plain(outer ?? ""),
  });
  return { value: { kinds, vars: commands, notes, hosts, files: [...files.keys()], linters }, text };
}
