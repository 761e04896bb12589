import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { REPOSITORY } from "#support/sandbox.ts";

export const LIBRARY = join(REPOSITORY, "dist-templates/library");

/** The files of one of the library's folders, in name order. */
export function libraryItems(kind) {
  return readdirSync(join(LIBRARY, kind))
    .map((file) => basename(file, ".yaml"))
    .sort()
    .map((name) => {
      const path = join(LIBRARY, kind, `${name}.yaml`);
      return { name, path, source: parse(readFileSync(path, "utf8")) };
    });
}

/** Settings that build everything in the library, with every command var set. */
export function wholeLibrary() {
  const kinds = ["flows", "gates", "roles", "policies", "runbooks"];
  const { vars } = parse(readFileSync(join(LIBRARY, "opc.yaml"), "utf8"));
  const commands = Object.keys(vars).filter((name) => vars[name] === "");
  return {
    version: 1,
    use: Object.fromEntries(kinds.map((kind) => [kind, libraryItems(kind).map(({ name }) => name)])),
    vars: Object.fromEntries(commands.map((name) => [name, `./${name}.sh`])),
  };
}
