/** RSpec, Minitest, test-unit and Rails. */
import { parse } from "../../syntax/ruby.ts";
import { argumentsOf, contentOf, isString, make, type Node, part, pathOf } from "../../syntax/tree.ts";
import type { Declaration, Language, Switch } from "../model.ts";
import { print } from "../values.ts";

const TEST = /^([xf]?)(?:it|specify|example|scenario|test|should)$|^(skip|pending|focus)$/;
const GROUP = /^(?:RSpec\.)?([xf]?)(?:describe|context|feature|shared_examples(?:_for)?)$/;

/** Metadata such as `:skip`, `skip: "why"` and `if: false`. */
function metadata(item: Node): Switch[] {
  const key = contentOf(item.kind === "pair" ? part(item, 0) : item);
  const value = item.kind === "pair" ? part(item, 1) : undefined;
  if (key === "if" && value) return [{ text: "if:", node: item, when: make("operator", item, "!", [value]) }];
  return /^(?:skip|pending|focus|unless)$/.test(key) ? [{ text: `${key}:`, node: item, when: value }] : [];
}

function declaration(node: Node): Declaration | undefined {
  if (node.kind === "class") return { role: "group", name: node.text, code: [part(node, 1)], switches: [] };
  if (node.kind === "function" && node.text.startsWith("test_")) {
    return { role: "test", name: node.text, code: [node], switches: [] };
  }
  const block = part(node, -1);
  if (node.kind !== "call" || block.kind !== "function") return undefined;
  const path = pathOf(node);
  const test = TEST.exec(path);
  const [called, prefix, whole] = test ?? GROUP.exec(path) ?? [];
  if (!called) return undefined;
  const [title = block, ...rest] = argumentsOf(node);
  return {
    role: test ? "test" : "group",
    name: isString(title) ? contentOf(title) : print(title).words.join(" ").slice(0, 80),
    code: [block],
    switches: [...(prefix || whole ? [{ text: called, node }] : []), ...rest.flatMap(metadata)],
  };
}

function switchOf(node: Node): Switch | undefined {
  const isSkip = node.kind === "call" && /^(?:skip|pending|omit|pend)$/.test(pathOf(node));
  return isSkip ? { text: pathOf(node), node } : undefined;
}

export const language: Language = { parse, declaration, switchOf, redefines: true };
