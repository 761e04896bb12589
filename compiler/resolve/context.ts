import { DEFAULT_HOSTS } from "#protocol/hosts.ts";
import {
  unknownExtension,
  unknownFlow,
  unknownGate,
  unknownPolicy,
  unknownRole,
  unknownRunbook,
} from "../diagnostics/catalogue/names.ts";
import type { Diagnostic, Located, Report, Span } from "../diagnostics/diagnostic.ts";
import { withArticle } from "../diagnostics/wording.ts";
import type { Node } from "../load/node.ts";
import {
  ITEM_KINDS,
  type Item,
  type ItemKind,
  itemsIn,
  personalSourceRoot,
  type SourceRoot,
} from "../load/source-root.ts";
import type { Sources } from "../load/sources.ts";
import type { Extension, Field } from "./model.ts";

const UNKNOWN = {
  flow: unknownFlow,
  role: unknownRole,
  gate: unknownGate,
  policy: unknownPolicy,
  runbook: unknownRunbook,
  extension: unknownExtension,
};

/** What all the files of one build share: the names there are, the ones that are wanted, and what went wrong. */
export class Context {
  readonly diagnostics: Diagnostic[] = [];
  readonly vars = new Map<string, Node>();
  /** The hosts that a single name for `model` goes to: the first three, and any other that the project is built for. */
  readonly modelHosts = new Set(DEFAULT_HOSTS);
  readonly extensions: Extension[] = [];
  /** Each item that the build needs, once, in the order of first mention. */
  readonly wanted = new Set<Item>();
  /** The fields that have a default, and where it stands. */
  readonly defaults: { field: Field; span: Span }[] = [];
  readonly sourceRoots: SourceRoot[] = [];
  readonly sources: Sources;
  /** The settings or a pack could not be read, so a name or var that is missing may well be defined there. */
  incomplete = false;
  readonly #items = new Map(ITEM_KINDS.map((kind) => [kind, new Map<string, Item>()]));
  /** For an item, the next one of its name in the order of lookup. */
  readonly #replaced = new Map<Item, Item>();
  #faults = 0;

  constructor(sources: Sources) {
    this.sources = sources;
  }

  /** Reports a mistake that leaves the model usable, such as an unknown name. */
  readonly report: Report = (diagnostic) => {
    this.diagnostics.push(diagnostic);
  };

  /** Marks what is being resolved as broken. Pass no diagnostic if the mistake has been reported already. */
  fault(diagnostic?: Diagnostic): undefined {
    this.#faults += 1;
    if (diagnostic) this.report(diagnostic);
  }

  /** The result of `work`, or undefined if it called `fault`. The caller is not marked as broken. */
  unlessFaulty<T>(work: () => T): T | undefined {
    const before = this.#faults;
    const result = work();
    const faulty = this.#faults > before;
    this.#faults = before;
    return faulty ? undefined : result;
  }

  /** A name that an earlier source root defines is not replaced. */
  addSourceRoot(sourceRoot: SourceRoot): void {
    this.sourceRoots.push(sourceRoot);
    for (const [kind, items] of this.#items) {
      // A misnamed file of the user's own must not stop runs in every project.
      for (const item of itemsIn(sourceRoot, kind, this.sources, sourceRoot.personal ? () => {} : this.report)) {
        let last = items.get(item.name);
        while (last && this.#replaced.has(last)) last = this.#replaced.get(last);
        if (!last) items.set(item.name, item);
        else if (!sourceRoot.personal) this.#replaced.set(last, item);
      }
    }
  }

  /** The item of a later pack or of the library whose place this one takes. */
  replacedBy(item: Item): Item | undefined {
    return this.#replaced.get(item);
  }

  items(kind: ItemKind): Item[] {
    return [...(this.#items.get(kind)?.values() ?? [])];
  }

  names(kind: ItemKind): string[] {
    return this.items(kind).map(({ name }) => name);
  }

  find(kind: ItemKind, name: string): Item | undefined {
    return this.#items.get(kind)?.get(name);
  }

  /** Adds the named item to the build, or reports that there is none. */
  need(kind: ItemKind, { value: name, span }: Located<string>): void {
    const item = this.find(kind, name);
    if (item) this.wanted.add(item);
    if (item || this.incomplete) return;
    const other = ITEM_KINDS.find((each) => this.find(each, name));
    const isPersonal = itemsIn(personalSourceRoot(), kind, this.sources, () => {}).some((each) => each.name === name);
    const params = { name, known: this.names(kind), otherKind: other && withArticle(other), isPersonal };
    this.report(UNKNOWN[kind](span, params));
  }
}

/** The file that is being resolved. */
export interface FileScope {
  context: Context;
  item: Item;
}
