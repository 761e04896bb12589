/** The built-in test harness, its async variants, rstest and test-case. */
import { parse } from "../../syntax/rust.ts";
import { argumentsOf, calledName, make, type Node, part } from "../../syntax/tree.ts";
import type { Declaration, Language, Switch } from "../model.ts";
import { print } from "../values.ts";

const TEST_ATTRIBUTE = /^(?:test|rstest|test_case|quickcheck|\w+_test)$/;
const TEST_SUPPORT = /(?:^|\/)(?:tests?\/|(?:tests?|test_\w+|\w+_tests?)\.rs$)/;

const attributes = (node: Node, names: RegExp): Node[] =>
  (node.annotations ?? []).filter((attribute) => names.test(calledName(attribute)));

const isTest = (node: Node): boolean => node.kind === "function" && attributes(node, TEST_ATTRIBUTE).length > 0;

/** Code shares its file with its tests, and its own assertions are not theirs. */
function testCode(node: Node): Node[] {
  if (isTest(node) || node.text === "attribute" || (node.kind === "class" && /^tests?$/.test(node.text))) return [node];
  if (attributes(node, /^cfg$/).some((cfg) => /\btest\b/.test(print(cfg).text))) return [node];
  const inside = node.kind === "class" ? part(node, 1).parts.flatMap(testCode) : [];
  return inside.length > 0 ? [node] : [];
}

function switchesOf(node: Node): Switch[] {
  return attributes(node, /^(?:ignore|cfg|cfg_attr)$/).flatMap((attribute): Switch[] => {
    const { text } = print(part(attribute, 1));
    if (calledName(attribute) === "ignore") return [{ text: "#[ignore]", node: attribute }];
    if (calledName(attribute) === "cfg_attr") {
      const ignores = argumentsOf(attribute).some((item) => /^(?:tokens\[)?ignore\b/.test(print(item).text));
      return ignores
        ? [{ text: "#[cfg_attr(ignore)]", node: attribute, when: text === "test" ? undefined : attribute }]
        : [];
    }
    if (text === "test") return [];
    const isNever = /^(?:false|FALSE)$|\bany,\[\]|\bnot,\[test\]/.test(text);
    return [{ text: "#[cfg]", node: attribute, when: isNever ? undefined : attribute }];
  });
}

function declaration(node: Node): Declaration | undefined {
  if (node.kind === "class")
    return { role: "group", name: node.text, code: [part(node, 1)], switches: switchesOf(node) };
  if (!isTest(node)) return undefined;
  const rows = attributes(node, /^(?:case|test_case)$/).map((row) => make("list", row, "", argumentsOf(row)));
  return {
    role: "test",
    name: node.text,
    code: [node],
    switches: switchesOf(node),
    tables: rows.length > 0 ? [{ rows: make("list", node, "", rows) }] : [],
    throws: attributes(node, /^should_panic$/)[0],
  };
}

export const language: Language = {
  parse(text, path) {
    const root = parse(text);
    return TEST_SUPPORT.test(path) ? root : { ...root, parts: root.parts.flatMap(testCode) };
  },
  declaration,
  switchOf: (node) =>
    node.kind === "call" || (node.kind === "other" && node.text === "attribute") ? switchesOf(node)[0] : undefined,
};
