import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "yaml";
import { checkExpressions } from "../check/expressions/index.ts";
import { Sources } from "../load/sources.ts";
import { readPackageFile } from "../package-files.ts";
import { resolve } from "../resolve/index.ts";
import { listItems } from "../resolve/listing.ts";

/** Type-checks the library's flows, gates and runbooks, with every command set. Gives the keys of what is sound. */
export async function soundLibraryExpressions(): Promise<string[]> {
  const items = listItems(undefined).filter(({ origin }) => origin === "library");
  const names = (kind: string): string[] => items.flatMap((item) => (item.kind === kind ? item.name : []));
  const use = { flows: names("flow"), gates: names("gate"), runbooks: names("runbook"), roles: names("role") };
  const defaults = Object.entries(parse(readPackageFile("dist-templates/library/opc.yaml")).vars);
  const vars = Object.fromEntries(defaults.flatMap(([name, value]) => (value === "" ? [[name, "true"]] : [])));

  const root = mkdtempSync(join(tmpdir(), "opc-bundle-"));
  try {
    mkdirSync(join(root, ".opc"));
    writeFileSync(join(root, ".opc/opc.yaml"), JSON.stringify({ version: 1, use, vars }));
    const { project } = resolve(root, new Sources(), {});
    const memory = { sound: new Set<string>() };
    if (project) await checkExpressions(project, memory);
    return [...memory.sound].sort();
  } finally {
    rmSync(root, { recursive: true });
  }
}
