/** A folder laid out like `.opc/`: the project's, a pack's or the library's. */

import { basename, dirname, join, resolve } from "node:path";
import { closestName } from "#protocol/suggest.ts";
import { slashed } from "#system/slashed.ts";
import { badFileName, duplicateFile, strayFile, unknownPack } from "../diagnostics/catalogue/files.ts";
import { type Located, type Report, startOf } from "../diagnostics/diagnostic.ts";
import { packagePath } from "../package-files.ts";
import { findFrontMatter } from "./front-matter.ts";
import { personalFolder } from "./personal-pack.ts";
import { exists, type FileRef, isFolder, Sources, visibleNamesIn } from "./sources.ts";

export const FOLDERS = {
  flow: "flows",
  role: "roles",
  gate: "gates",
  policy: "policies",
  runbook: "runbooks",
  extension: "extensions",
} as const;

export type ItemKind = keyof typeof FOLDERS;
export const ITEM_KINDS = Object.keys(FOLDERS) as ItemKind[];

export interface SourceRoot {
  origin: "project" | "pack" | "library";
  /** The pack in the user's config folder. */
  personal?: true;
  folder: string;
  /** Text that its files name with `{ file }` must lie in here. */
  home: string;
  /** What `Span.file` calls a path in `home`. */
  label(path: string): string;
}

/** A file that defines something. */
export interface Item extends FileRef {
  kind: ItemKind;
  name: string;
  sourceRoot: SourceRoot;
}

/** Gates, policies and extensions say what passes, and that is the same for everyone on a project. */
const PERSONAL_KINDS: ItemKind[] = ["flow", "role", "runbook"];
const OTHER_FOLDERS = ["tests", "evals", "dist", "runs", "debt"];
/** Hosts take such a name for an agent, a skill or a workflow, with `opc-` before it. */
const USABLE_NAME = /^[a-z0-9][a-z0-9_-]{0,59}$/;
const MARKDOWN = /\.md$/i;
const INCLUDED_FILE = /\bfile["']?: *["']?([^\n"'{}]+\.md)/gi;

export function projectSourceRoot(root: string): SourceRoot {
  return { origin: "project", folder: join(root, ".opc"), home: root, label: (path) => slashed(root, path) };
}

export function librarySourceRoot(): SourceRoot {
  const folder = packagePath("dist-templates/library");
  return { origin: "library", folder, home: folder, label: (path) => `library:${slashed(folder, path)}` };
}

export function personalSourceRoot(): SourceRoot {
  const folder = personalFolder();
  return { origin: "pack", personal: true, folder, home: folder, label: (path) => path };
}

export function packSourceRoot(
  root: string,
  { value: name, span }: Located<string>,
  report: Report,
): SourceRoot | undefined {
  const isPath = /^[./]/.test(name);
  const nearby = [resolve(root, name), resolve(root, ".opc", name)].find(isLaidOut);
  if (nearby) return { origin: "pack", folder: nearby, home: nearby, label: (path) => slashed(root, path) };
  for (let above = root; !isPath; above = dirname(above)) {
    const folder = join(above, "node_modules", name);
    if (isLaidOut(folder)) {
      return { origin: "pack", folder, home: folder, label: (path) => `${name}/${slashed(folder, path)}` };
    }
    if (dirname(above) === above) break;
  }
  const found = isFolder(resolve(root, name)) || isFolder(join(root, "node_modules", name));
  return void report(unknownPack(span, { name, isPath, found }));
}

function isLaidOut(folder: string): boolean {
  return [...Object.values(FOLDERS), "opc.yaml", "opc.yml"].some((name) => exists(join(folder, name)));
}

function refOf(sourceRoot: SourceRoot, ...names: string[]): FileRef {
  const path = join(sourceRoot.folder, ...names);
  return { path, file: sourceRoot.label(path) };
}

export function settingsFile(sourceRoot: SourceRoot, sources: Sources, report: Report): FileRef | undefined {
  const [first, second] = ["opc.yaml", "opc.yml"]
    .map((name) => refOf(sourceRoot, name))
    .filter(({ path }) => sources.has(path));
  if (first && second) report(duplicateFile(startOf(second), { what: "the settings", other: first.file }));
  return first;
}

/** What a source root defines, from its file names alone. */
export function itemsIn(sourceRoot: SourceRoot, kind: ItemKind, sources: Sources, report: Report): Item[] {
  if (sourceRoot.personal && !PERSONAL_KINDS.includes(kind)) return [];
  const items = new Map<string, Item>();
  const entries = sources.namesIn(join(sourceRoot.folder, FOLDERS[kind]));
  const texts = kind === "role" ? textsBesideRoles(sourceRoot, entries) : [];
  const pattern = kind === "runbook" || kind === "role" ? /^(.+)\.(?:ya?ml|md)$/is : /^(.+)\.ya?ml$/is;
  for (const entry of entries.filter((each) => !texts.includes(each))) {
    const ref = refOf(sourceRoot, FOLDERS[kind], entry);
    const stem = pattern.exec(entry)?.[1];
    if (stem === undefined) {
      if (sourceRoot.origin === "project") warnOfStray(ref, entry, FOLDERS[kind], report);
      continue;
    }
    if (/^readme\.md$/i.test(entry)) continue;
    // Subagents have names such as `powershell-5.1-expert`, which not every host takes.
    const name = kind === "role" && MARKDOWN.test(entry) ? stem.replaceAll(".", "-") : stem;
    const other = items.get(name);
    const reserved = name === "constructor" || (kind === "role" && name === "relay");
    if (other) report(duplicateFile(startOf(ref), { what: `the ${kind} "${name}"`, other: other.file }));
    else items.set(name, { ...ref, kind, name, sourceRoot });
    if (reserved || !USABLE_NAME.test(name)) report(badFileName(startOf(ref), { kind, name, reserved }));
  }
  return [...items.values()];
}

/** The Markdown files of `roles/` that are no roles: a YAML role's text, and notes whose name no role could have. */
function textsBesideRoles(sourceRoot: SourceRoot, entries: readonly string[]): string[] {
  const markdown = entries.filter((entry) => MARKDOWN.test(entry));
  if (markdown.length === 0) return [];
  const read = (entry: string): string =>
    new Sources().read(refOf(sourceRoot, FOLDERS.role, entry), () => {})?.text ?? "";
  const yaml = entries.filter((entry) => /\.ya?ml$/i.test(entry));
  const included = new Set(
    yaml.flatMap((entry) => Array.from(read(entry).matchAll(INCLUDED_FILE), ([, path = ""]) => basename(path))),
  );
  const yamlNames = new Set(yaml.map((entry) => entry.replace(/\.\w+$/, "")));
  return markdown.filter((entry) => {
    const stem = entry.replace(MARKDOWN, "");
    if (included.has(entry) || yamlNames.has(stem)) return true;
    return !USABLE_NAME.test(stem) && findFrontMatter(read(entry)) === undefined;
  });
}

/** Prompts and scripts may lie beside definitions. Only what looks like a definition is worth a warning. */
function warnOfStray(ref: FileRef, entry: string, folder: string, report: Report): void {
  const [stem, ...endings] = entry.split(".");
  if (isFolder(ref.path)) {
    if (holdsYaml(ref.path)) report(strayFile(startOf(ref), { hint: `Move its files straight into ${folder}/.` }));
  } else if (endings.length === 0 || /^(ya?ml\.txt|json|toml|y[alm]{1,3})$/i.test(endings.join("."))) {
    report(strayFile(startOf(ref), { hint: `Rename it to ${stem}.yaml.` }));
  }
}

function holdsYaml(folder: string): boolean {
  return visibleNamesIn(folder).some((name) => /\.ya?ml$/i.test(name));
}

/** Warns of what lies at the top of `.opc/` under a name that opc does not read. */
export function warnOfMisnamed(sourceRoot: SourceRoot, packs: readonly string[], report: Report): void {
  const known = [...Object.values(FOLDERS), ...OTHER_FOLDERS];
  for (const entry of visibleNamesIn(sourceRoot.folder)) {
    if (known.includes(entry) || /^opc\.ya?ml$/.test(entry)) continue;
    const ref = refOf(sourceRoot, entry);
    if (packs.includes(ref.path)) continue;
    const move = `into one of: ${Object.values(FOLDERS).join(", ")}, tests.`;
    if (isFolder(ref.path)) {
      const closest = entry === "policy" ? FOLDERS.policy : closestName(entry, known);
      const hint = closest ? `Rename it to ${closest}/.` : `Move its YAML files ${move}`;
      if (holdsYaml(ref.path) || closest === FOLDERS.runbook) report(strayFile(startOf(ref), { hint }));
    } else if (/\.ya?ml$/i.test(entry)) {
      report(strayFile(startOf(ref), { hint: `Settings go in opc.yaml. Anything else goes ${move}` }));
    }
  }
}
