/** pytest and unittest. */
import { parse } from "../../syntax/python.ts";
import {
  argumentsOf,
  contentOf,
  isString,
  make,
  NOTHING,
  type Node,
  part,
  pathOf,
  valueFor,
} from "../../syntax/tree.ts";
import type { Declaration, Language, Switch, Table } from "../model.ts";
import { positional } from "../values.ts";

const MARK = /^(?:(?:pytest\.)?mark\.(?:skip|skipif|xfail)|(?:unittest\.)?(?:skip|skipIf|skipUnless|expectedFailure))$/;
const SKIP_CALL = /^(?:pytest\.(?:skip|xfail|importorskip|exit)|self\.skipTest|(?:unittest\.)?SkipTest)$/;

function markOf(node: Node, prefix: string): Switch[] {
  const path = pathOf(node);
  if (!MARK.test(path)) return [];
  const given = argumentsOf(node);
  const condition = /if$|Unless$|xfail$/i.test(path)
    ? (positional(given)[0] ?? valueFor(given, "condition"))
    : undefined;
  const when = condition && path.endsWith("Unless") ? make("operator", node, "!", [condition]) : condition;
  return [{ text: prefix + path, node, when: when && isString(when) ? NOTHING : when }];
}

function tableOf(decorator: Node): Table[] {
  const [names, rows] = argumentsOf(decorator);
  if (pathOf(decorator) === "parameterized.expand" && names) return [{ rows: names }];
  if (!pathOf(decorator).endsWith("parametrize") || !names || !rows) return [];
  return [{ rows, names: names.kind === "list" ? names.parts.map(contentOf) : (contentOf(names).match(/\w+/g) ?? []) }];
}

function declaration(node: Node, owner?: Node): Declaration | undefined {
  const isTest = node.kind === "function" && node.text.startsWith("test");
  if (!isTest && node.kind !== "class") return undefined;
  const decorators = node.annotations ?? [];
  if (decorators.some((decorator) => /\bfixture$/.test(pathOf(decorator)))) return undefined;
  const switches = decorators.flatMap((decorator) => markOf(decorator, "@"));
  // A class with a base may be a `TestCase`, and one that is named as a base is run through its subclasses.
  if (isTest && owner && part(owner, 0).parts.length === 0 && !/^Test|Mixin|Base|Common/.test(owner.text)) {
    switches.push({ text: `class ${owner.text}`, node: owner, when: NOTHING });
  }
  const code = [isTest ? node : part(node, 1)];
  return { role: isTest ? "test" : "group", name: node.text, code, switches, tables: decorators.flatMap(tableOf) };
}

function switchOf(node: Node): Switch | undefined {
  if (node.kind === "assign") {
    const value = part(node, 1);
    if (pathOf(part(node, 0)).endsWith("__test__") && value.text === "false") return { text: "__test__ = False", node };
    if (part(node, 0).text !== "pytestmark") return undefined;
    return (value.kind === "list" ? value.parts : [value]).flatMap((mark) => markOf(mark, ""))[0];
  }
  if (node.kind !== "call" || !SKIP_CALL.test(pathOf(node))) return undefined;
  return { text: pathOf(node), node, when: pathOf(node).endsWith("importorskip") ? node : undefined };
}

/** A row of a table can carry a mark of its own. */
function withRowMarks(node: Node, owner?: Node): Declaration | undefined {
  const declared = declaration(node, owner);
  const rows = declared?.tables?.flatMap((table) => table.rows.parts) ?? [];
  const marks = rows.flatMap((row) => valueFor(argumentsOf(row), "marks") ?? []);
  declared?.switches.push(
    ...marks.flatMap((mark) => (mark.kind === "list" ? mark.parts : mark)).flatMap((mark) => markOf(mark, "")),
  );
  return declared;
}

export const language: Language = { parse, declaration: withRowMarks, switchOf, redefines: true };
