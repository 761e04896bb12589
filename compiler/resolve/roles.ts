/** Roles, each with what it inherits through `extends`. */
import type { Access } from "#protocol/effects.ts";
import { extendsCycle } from "../diagnostics/catalogue/names.ts";
import { emptyValue, missingKey } from "../diagnostics/catalogue/shape.ts";
import { type Located, startOf } from "../diagnostics/diagnostic.ts";
import { isMarkdown, loadDocument } from "../load/document.ts";
import { EDITS_KEY, type Edits } from "../load/markdown-role.ts";
import { choiceOf, get, hasFlaw, isTrue, locatedOf, type Node, numberOf, textOf, textsOf } from "../load/node.ts";
import { shapeOf } from "../load/schemas.ts";
import type { Item } from "../load/source-root.ts";
import { constantText } from "./constants.ts";
import type { Context } from "./context.ts";
import { definitionOf } from "./definitions.ts";
import type { Role } from "./model.ts";
import { modelsOf } from "./models.ts";
import { longText } from "./values.ts";

export interface StatedRole {
  role: Role;
  /** Its description, if it or a role that it extends has one. */
  described: string;
  /** Present when no file states its `access`, and a Markdown file lets it edit. */
  edits?: Edits;
  mandatory?: Located<string>;
}

/** The wanted roles, in name order and without the broken ones. A role that is only extended is not built. */
export function statedRoles(context: Context): StatedRole[] {
  const reader = new RoleReader(context);
  const wanted = [...context.wanted].filter(({ kind }) => kind === "role");
  return wanted.sort((a, b) => (a.name < b.name ? -1 : 1)).flatMap((item) => reader.read(item) ?? []);
}

class RoleReader {
  readonly #context: Context;
  readonly #known = new Map<Item, StatedRole | undefined>();
  /** The roles that are being read, each of which extends the next. */
  readonly #open: Item[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  read(item: Item): StatedRole | undefined {
    if (this.#known.has(item)) return this.#known.get(item);
    const context = this.#context;
    this.#open.push(item);
    const root = loadDocument("role", item, context.sources, context.report);
    const stated = root && context.unlessFaulty(() => this.#define(item, root));
    this.#open.pop();
    this.#known.set(item, stated);
    return stated;
  }

  #define(item: Item, root: Node): StatedRole | undefined {
    const parentName = locatedOf(get(root, "extends"));
    const parent = parentName && this.#parent(item, parentName);
    const instructions = this.#instructions(item, root);
    if (hasFlaw(root) || (parentName && !parent)) return undefined;

    const inherited = parent?.role;
    const definition = definitionOf(item, root);
    const described = definition.description || parent?.described || "";
    const { access, edits } = this.#access(item, root, parent);
    const tools = get(root, "tools") ? textsOf(get(root, "tools")) : inherited?.tools;
    const role: Role = {
      ...definition,
      // Hosts refuse an agent without a description.
      description: described || `The ${item.name} role.`,
      access,
      instructions: inherited ? `${inherited.instructions.trim()}\n\n${instructions}` : instructions,
      avoid: [...(inherited?.avoid ?? []), ...textsOf(get(root, "avoid"))],
      model: get(root, "model") ? modelsOf(this.#context, get(root, "model"), ({ text }) => text) : inherited?.model,
      effort: textOf(get(root, "effort")) ?? inherited?.effort,
      turns: numberOf(get(root, "turns")) ?? inherited?.turns,
      tools: tools?.length ? tools : undefined,
    };
    const mandatory = get(root, "mandatory");
    // Only the role that takes a mandatory role's place inherits that, or every variation of it would review too.
    const isMandatory = mandatory ? isTrue(mandatory) : parent?.mandatory?.value === item.name;
    const span = mandatory?.span ?? role.span;
    return { role, described, edits, mandatory: isMandatory ? { value: item.name, span } : undefined };
  }

  /** A role's own name stands for the role that it replaces. */
  #parent(item: Item, name: Located<string>): StatedRole | undefined {
    const context = this.#context;
    const parent = name.value === item.name ? (context.replacedBy(item) ?? item) : context.find("role", name.value);
    if (!parent) return void context.need("role", name);
    if (!this.#open.includes(parent)) return this.read(parent);
    const others = this.#open.slice(this.#open.indexOf(parent), -1);
    const names = [item, ...others].map((each) => each.name);
    return context.fault(context.incomplete ? undefined : extendsCycle(name.span, { names }));
  }

  #instructions(item: Item, root: Node): string {
    const context = this.#context;
    const node = get(root, "instructions");
    if (!node && !get(root, "extends") && !root.flawed) {
      const about = shapeOf("role").properties?.instructions?.description;
      context.fault(missingKey({ ...root.span, length: 0 }, { subject: "The file", key: "instructions", about }));
    }
    const written = longText({ context, item }, node);
    if (written?.text.trim() === "") {
      const subject = isMarkdown(item) ? "The body, which holds the role's instructions," : "`instructions`";
      context.report(emptyValue(isMarkdown(item) ? startOf(item) : written.span, { subject }));
    }
    // A Markdown body may not have been written for opc, so nothing in it is an insert.
    return !written ? "" : isMarkdown(item) ? written.text : constantText(context, written);
  }

  #access(item: Item, root: Node, parent: StatedRole | undefined): { access: Access; edits?: Edits } {
    const stated = choiceOf<Access>(get(root, "access"));
    if (stated) return { access: stated };
    // The flows that call a role of this name were written for the access that it had.
    const replaced = isMarkdown(item) && !parent ? this.#context.replacedBy(item) : undefined;
    const isSound = replaced && !this.#open.includes(replaced);
    const model = parent ?? (isSound ? this.read(replaced) : undefined);
    if (model) return { access: model.role.access, edits: model.edits };
    const edits = isMarkdown(item) ? choiceOf<Edits>(get(root, EDITS_KEY)) : undefined;
    return { access: edits === "listed" ? "write" : "read", edits };
  }
}
