/** JUnit 3 to 5, and TestNG. */
import { parse } from "../../syntax/java.ts";
import {
  argumentsOf,
  calledName,
  contentOf,
  make,
  NOTHING,
  type Node,
  part,
  stringLiteral,
  valueFor,
} from "../../syntax/tree.ts";
import type { Declaration, Language, Switch, Table } from "../model.ts";

const TEST_ANNOTATION = /^(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)$/;

function switchesOf(annotation: Node): Switch[] {
  const name = calledName(annotation);
  // The tests of an abstract class run only if another extends it.
  if (name === "abstract") return [{ text: name, node: annotation, when: NOTHING }];
  if (name === "Disabled" || name === "Ignore") return [{ text: `@${name}`, node: annotation }];
  if (/^(?:Disabled|Enabled)\w/.test(name)) return [{ text: `@${name}`, node: annotation, when: annotation }];
  const isOff = name === "Test" && valueFor(argumentsOf(annotation), "enabled")?.text === "false";
  return isOff ? [{ text: "enabled = false", node: annotation }] : [];
}

function csvRow(row: Node): Node {
  const cells = [...contentOf(row).matchAll(/\s*(?:'([^']*)'|([^,]+))\s*(?:,|$)/g)].map(([, quoted, plain = ""]) =>
    /^(?:-?[\d.]+|true|false)$/.test(plain.trim())
      ? make("literal", row, plain.trim())
      : stringLiteral(row, quoted ?? plain.trim()),
  );
  return make("list", row, "", cells);
}

function tableOf(annotation: Node, method: Node): Table[] {
  const first = part(annotation, 1);
  const given = first.kind === "pair" ? part(first, 1) : first;
  const name = calledName(annotation);
  if (name === "MethodSource") return [{ rows: make("name", annotation, contentOf(given) || method.text) }];
  if (name === "CsvSource" && given.kind === "list") return [{ rows: { ...given, parts: given.parts.map(csvRow) } }];
  const provider = valueFor(argumentsOf(annotation), "dataProvider");
  if (provider) return [{ rows: make("name", provider, contentOf(provider)) }];
  return name.endsWith("Source") ? [{ rows: given }] : [];
}

function declaration(node: Node, owner?: Node): Declaration | undefined {
  if (node.kind !== "class" && node.kind !== "function") return undefined;
  const annotations = node.annotations ?? [];
  const switches = annotations
    .flatMap(switchesOf)
    .filter(({ text }) => text !== "abstract" || !/Abstract|Base|Contract/.test(node.text));
  if (node.kind === "class") return { role: "group", name: node.text, code: [part(node, 1)], switches };
  const test = annotations.find((annotation) => TEST_ANNOTATION.test(calledName(annotation)));
  const isOldStyle = node.text.startsWith("test") && /TestCase$/.test(part(part(owner ?? node, 0), 0).text);
  const hiding = annotations.find(({ kind }) => kind === "name");
  if (!test && (!isOldStyle || hiding)) return undefined;
  // JUnit passes over a private or static method without a word.
  if (hiding) switches.push({ text: hiding.text, node: hiding });
  const error = test && ["expected", "expectedExceptions"].map((key) => valueFor(argumentsOf(test), key)).find(Boolean);
  return {
    role: "test",
    name: node.text,
    code: [node],
    switches,
    tables: annotations.flatMap((annotation) => tableOf(annotation, node)).slice(0, 1),
    throws: test && error && { ...test, parts: [part(test, 0), error] },
  };
}

function switchOf(node: Node): Switch | undefined {
  const name = node.kind === "call" ? calledName(node) : "";
  if (!/^(?:assum(?:e|ing)[A-Z]\w*|SkipException|TestAbortedException|abort)$/.test(name)) return undefined;
  if (name === "abort" && part(node, 0).kind === "member" && part(part(node, 0), 0).text !== "Assumptions")
    return undefined;
  if (!name.startsWith("assum")) return { text: name, node };
  const condition = argumentsOf(node).find((item) => !item.text.startsWith('"')) ?? node;
  if (name === "assumeTrue") return { text: name, node, when: make("operator", node, "!", [condition]) };
  return { text: name, node, when: name === "assumeFalse" ? condition : node };
}

export const language: Language = { parse, declaration, switchOf };
