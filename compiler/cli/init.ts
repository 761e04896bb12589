import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import type { Reply } from "#cli/program.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { findRoot } from "#system/project.ts";
import { plain } from "#system/terminal.ts";
import { render } from "../emit/templates.ts";
import { lintersToTell } from "../init/linters.ts";
import { CHECKS, recognise } from "../init/recognise.ts";
import { packagePath, readPackageFile } from "../package-files.ts";
import { ensureBuild } from "../store/ensure.ts";
import { filesAt } from "../store/files-at.ts";

/** Copied as they are: Handlebars would take their `${{ }}` for its own. */
const STARTERS = "templates/init/starters";

export async function init(root: string): Promise<Reply> {
  const { kinds, commands } = recognise(root);
  const checks = CHECKS.map((name) => ({ name, command: commands[name] ?? "" }));
  const vars = checks.map(({ name, command }) => stringify({ [name]: command }, { lineWidth: 0 }).trimEnd());
  const files = new Map([[".opc/opc.yaml", render("init/opc.yaml", { vars })]]);
  for (const path of filesAt(packagePath("."), STARTERS))
    files.set(path.replace(STARTERS, ".opc"), readPackageFile(path));

  const taken = [...files.keys(), ".opc/opc.yml"].find((path) => existsSync(join(root, path)));
  if (taken) {
    const hint = "Edit what is there and run `opc build`, or delete .opc/ to start again.";
    throw new OpcError("exists", `${taken} exists already, and init overwrites nothing. ${hint}`);
  }
  const outer = dirname(root) === root ? undefined : findRoot(dirname(root));
  for (const [path, content] of files) writeWhole(join(root, path), content);
  await ensureBuild(root, { quiet: true });

  const list = (words: string[], type: Intl.ListFormatType): string =>
    new Intl.ListFormat("en", { type }).format(words);
  const linters = lintersToTell(root);
  const text = render("init/next-steps.txt", {
    kinds: list(kinds, "conjunction"),
    checks: checks.filter(({ command }) => command).map(({ name, command }) => `${`${name}:`.padEnd(11)}${command}`),
    unset: list(
      checks.filter(({ name, command }) => name !== "test" && !command).map(({ name }) => name),
      "disjunction",
    ),
    hasTest: Boolean(commands.test),
    linters,
    outer: plain(outer ?? ""),
  });
  return { value: { kinds, vars: commands, files: [...files.keys()], linters }, text };
}
