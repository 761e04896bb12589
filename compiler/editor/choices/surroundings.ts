import type { Analysis } from "../../compile.ts";
import type { Span } from "../../diagnostics/diagnostic.ts";
import { get, type Node, textOf } from "../../load/node.ts";
import type { FileKind } from "../../load/schemas.ts";
import { ITEM_KINDS, type Item } from "../../load/source-root.ts";
import type { Context } from "../../resolve/context.ts";
import type { Flow, Project, Step } from "../../resolve/model.ts";
import { allSteps } from "../../resolve/walk.ts";
import type { Cursor } from "../cursor.ts";
import { type EditedProject, type Identity, including } from "../edited-project.ts";
import { isSameFile } from "../files.ts";
import { withoutFaultyEntries } from "../mend.ts";
import { holds, TextFile } from "../text-file.ts";

/** What the compiler makes of the project around a cursor. It is resolved only when a question needs that. */
export class Surroundings {
  readonly cursor: Cursor;
  readonly file: TextFile;
  readonly kind: FileKind | undefined;
  readonly names: Context;
  readonly #project: EditedProject;
  readonly item: Item | undefined;
  readonly #readable: TextFile;
  #analysis: Analysis | undefined;

  constructor(project: EditedProject, file: TextFile, { kind, item }: Identity, cursor: Cursor, names: Context) {
    this.#project = project;
    this.item = item;
    this.#readable = new TextFile(file.path, cursor.text);
    this.cursor = cursor;
    this.file = file;
    this.kind = kind;
    // While the settings are being typed, only their mended text says which packs and vars there are.
    this.names = kind === "settings" ? project.names(new Map([[file.path, cursor.text]])) : names;
  }

  get analysis(): Analysis {
    this.#analysis ??= this.resolveWith();
    return this.#analysis;
  }

  get model(): Project | undefined {
    return this.analysis.project;
  }

  /** The flow that the file defines. */
  get flow(): Flow | undefined {
    return this.item?.kind === "flow" ? this.model?.flows.get(this.item.name) : undefined;
  }

  /** The innermost step around the cursor. */
  get step(): Step | undefined {
    return allSteps(this.flow?.steps ?? []).findLast(({ span }) => this.isAround(span));
  }

  /** The mapping or list that holds the cursor's key or value, or the one that many levels further out. */
  parent(level = 0): Node | undefined {
    return this.cursor.parents.at(-1 - level);
  }

  /** With the cursor's file, the flow that it names if it is a scenario, and `wanted`, though nothing may use them yet. */
  resolveWith(wanted?: Item): Analysis {
    const { text, mended, anchor, parents } = this.cursor;
    const named = this.item ? "" : (textOf(get(parents[0], "flow")) ?? "");
    const played = this.names.find("flow", named) ?? this.names.find("runbook", named);
    const options = including([this.item, played, wanted]);
    const resolve = (readable: string): Analysis =>
      this.#project.resolve(options, new Map([[this.file.path, readable]]));

    const first = resolve(text);
    if (!mended || mended.file.text !== text) return first;
    const own = first.diagnostics.filter(({ file }) => this.#isHere(file, first));
    const cleaned = withoutFaultyEntries(mended, own, anchor);
    return cleaned === text ? first : resolve(cleaned);
  }

  /** Whether a span of the model holds the cursor. */
  isAround(span: Span): boolean {
    return holds(this.#readable.extentOf(span), this.cursor.anchor) && this.#isHere(span.file, this.analysis);
  }

  pathOf(span: Span): string {
    const item = ITEM_KINDS.flatMap((kind) => this.names.items(kind)).find(({ file }) => file === span.file);
    return item?.path ?? this.#project.pathOf(span, (this.#analysis ?? this.names).sources);
  }

  #isHere(file: string, { sources }: Analysis): boolean {
    return isSameFile(this.#project.pathOf({ file }, sources), this.file.path);
  }
}
