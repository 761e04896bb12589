import { join, resolve as resolvePath } from "node:path";
import type { Memory } from "../check/expressions/types/index.ts";
import type { Analysis } from "../compile.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import type { FileKind } from "../load/schemas.ts";
import { FOLDERS, ITEM_KINDS, type Item } from "../load/source-root.ts";
import type { Sources } from "../load/sources.ts";
import { Context } from "../resolve/context.ts";
import { type ResolveOptions, resolve } from "../resolve/index.ts";
import { openSourceRoots, settingsOf } from "../resolve/settings.ts";
import { type Changes, type Files, isSameFile, namesBelow } from "./files.ts";

const PACK_ALONE = "version: 1\npacks: [.]\n";
const CASE_FOLDERS: Record<string, FileKind> = { tests: "scenario", evals: "eval" };

/** What a file is to a project. Without a kind it is text, such as a prompt, or nothing at all. */
export interface Identity {
  kind?: FileKind;
  item?: Item;
}

/** A project as the editor has it. */
export class EditedProject {
  readonly root: string;
  /** The root is a pack, or the library, and is looked at as the only pack of an empty project. */
  readonly isPack: boolean;
  readonly files: Files;
  readonly memory: Memory = { sound: new Set() };
  /** What its last check read. */
  lastRead: Sources | undefined;

  constructor(root: string, files: Files, isPack = false) {
    this.root = root;
    this.files = files;
    this.isPack = isPack;
  }

  sources(changes: Changes = new Map()): Sources {
    const settings = this.isPack ? [[join(this.root, ".opc/opc.yaml"), PACK_ALONE] as const] : [];
    return this.files.sources(new Map([...changes, ...settings]));
  }

  /** The folders, names and vars that there are, without reading any definition. */
  names(changes?: Changes): Context {
    const context = new Context(this.sources(changes));
    settingsOf(context, openSourceRoots(context, this.root), {});
    return context;
  }

  resolve(options: ResolveOptions, changes?: Changes): Analysis {
    const sources = this.sources(changes);
    return { ...resolve(this.root, sources, options), sources };
  }

  watches(path: string): boolean {
    const { packs = [], paths = new Map() } = this.lastRead ?? {};
    const folders = this.lastRead ? [join(this.root, ".opc"), ...packs] : [];
    return folders.some((folder) => namesBelow(folder, path)) || [...paths.values()].includes(path);
  }

  pathOf({ file }: Pick<Span, "file">, sources: Sources): string {
    return sources.paths.get(file) ?? resolvePath(this.root, file);
  }
}

export function identify(path: string, context: Context): Identity {
  for (const { folder } of context.sourceRoots) {
    const [first = "", ...rest] = namesBelow(folder, path) ?? [];
    if (rest.length === 0 && /^opc\.ya?ml$/.test(first)) return { kind: "settings" };
    if (Object.hasOwn(CASE_FOLDERS, first) && /\.ya?ml$/i.test(path)) return { kind: CASE_FOLDERS[first] };
  }
  const item = ITEM_KINDS.flatMap((kind) => context.items(kind)).find((each) => isSameFile(each.path, path));
  return { kind: item?.kind, item };
}

/** The options with which these are built, whether or not the project uses them. */
export function including(items: readonly (Item | undefined)[]): ResolveOptions {
  const namesOf = (kind: string): string[] => items.flatMap((item) => (item?.kind === kind ? [item.name] : []));
  return { use: Object.fromEntries(ITEM_KINDS.map((kind) => [FOLDERS[kind], namesOf(kind)])) };
}
