/** Jest, Vitest, Mocha, Jasmine, AVA, Playwright, Cypress, and the runners of Node, Bun and Deno. */
import { parse } from "../../syntax/javascript.ts";
import { argumentsOf, contentOf, isString, make, type Node, part, pathOf } from "../../syntax/tree.ts";
import type { Declaration, Language, Switch, Table } from "../model.ts";
import { print } from "../values.ts";

const MODIFIERS =
  "only|skip|skipIf|runIf|if|fixme|todo|failing|fails|fail|concurrent|sequential|serial|parallel|each|for";
const TEST = new RegExp(String.raw`^(?:[xf]?it|x?test|x?specify|(?:t|Deno)\.test)(?:\.(?:${MODIFIERS}))*$`);
const GROUP = new RegExp(String.raw`^(?:(?:test\.)?[xf]?describe|x?context|suite)(?:\.(?:${MODIFIERS}))*$`);
const MARKED = /^[xf](?:it|test|specify|describe|context)\b|\.(?:only|skip|fixme|todo|failing|fails|fail)\b/;
const SKIP_CALL = /^(?:(?:t|this|ctx|context|test)\.(?:skip|todo|fixme)|test\.fail|pending|skip)$/;

function declaration(node: Node): Declaration | undefined {
  if (node.kind !== "call") return undefined;
  const callee = part(node, 0);
  // `(onWindows ? it.skip : it)("name", ...)`
  if (callee.kind === "if") {
    const ways = callee.parts.slice(1).map((way) => declaration({ ...node, parts: [way, ...argumentsOf(node)] }));
    const switches = ways.flatMap((way, index) => {
      const when = index === 0 ? part(callee, 0) : make("operator", node, "!", [part(callee, 0)]);
      return way?.switches.map((found) => ({ ...found, node: callee, when })) ?? [];
    });
    const declared = ways[0] ?? ways[1];
    return declared && { ...declared, switches };
  }
  const path = pathOf(node);
  const role = TEST.test(path) ? "test" : GROUP.test(path) ? "group" : undefined;
  const given = argumentsOf(node);
  const [title] = given;
  if (!role || !title) return undefined;
  const code = given.filter((item) => item.kind === "function" || (item !== title && item.kind !== "literal"));
  if (!code.some(({ kind }) => kind !== "list")) return undefined;

  const switches: Switch[] = MARKED.test(path) ? [{ text: path.replace(/\.(?:each|for)$/, ""), node }] : [];
  const tables: Table[] = [];
  for (let link = part(node, 0); link.parts.length > 0; link = part(link, 0)) {
    const [argument] = argumentsOf(link);
    const modifier = part(link, 0).text;
    if (!argument) continue;
    if (modifier === "each") tables.push({ rows: argument });
    else if (modifier === "for") tables.push({ rows: argument, names: [""] });
    else {
      const when = modifier === "skipIf" ? argument : make("operator", argument, "!", [argument]);
      switches.push({ text: pathOf(link), node: link, when });
    }
  }
  for (const option of code.flatMap((item) => (item.kind === "list" ? item.parts : []))) {
    const key = contentOf(part(option, 0));
    if (/^(?:skip|only|todo|fails|ignore)$/.test(key))
      switches.push({ text: key, node: option, when: part(option, 1) });
  }
  return { role, name: isString(title) ? contentOf(title) : print(title).text.slice(0, 80), code, switches, tables };
}

function switchOf(node: Node): Switch | undefined {
  const replaced = node.kind === "assign" && part(node, 1).kind === "function" ? pathOf(part(node, 0)) : "";
  if (/^(?:assert\.\w+|(?:global|globalThis|window)\.(?:expect|assert))$/.test(replaced))
    return { text: `${replaced} =`, node };
  if (node.kind !== "call" || !SKIP_CALL.test(pathOf(node))) return undefined;
  const [first] = argumentsOf(node);
  // A function of the code under test may have one of these names.
  if (part(node, 0).kind === "name" && first && !isString(first)) return undefined;
  return { text: pathOf(node), node, when: first && !isString(first) ? first : undefined };
}

export const language: Language = { parse, declaration, switchOf };
