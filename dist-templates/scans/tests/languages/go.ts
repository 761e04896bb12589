/** The `testing` package, testify and Ginkgo. */
import { parse } from "../../syntax/go.ts";
import { argumentsOf, contentOf, make, type Node, pathOf, someNode } from "../../syntax/tree.ts";
import type { Declaration, Language, Switch } from "../model.ts";

const GINKGO = /^([XPF]?)(?:(It|Specify)|Describe|Context|When)$/;

function declaration(node: Node): Declaration | undefined {
  if (node.kind === "function" && /^(?:Test|Fuzz)(?![a-z]|Main$)/.test(node.text)) {
    return { role: "test", name: node.text, code: [node], switches: [] };
  }
  const [called, prefix, test] = (node.kind === "call" && GINKGO.exec(pathOf(node))) || [];
  const [title, ...code] = argumentsOf(node);
  if (!called || !title || code.at(-1)?.kind !== "function") return undefined;
  return {
    role: test ? "test" : "group",
    name: contentOf(title),
    code,
    switches: prefix ? [{ text: called, node }] : [],
  };
}

function switchOf(node: Node): Switch | undefined {
  const isSkip = node.kind === "call" && /^(?:(?:t|b|f|tb|\w+\.T)\.)?Skip(?:f|Now)?$/.test(pathOf(node));
  return isSkip ? { text: pathOf(node), node } : undefined;
}

function fileSwitches(root: Node, text: string): Switch[] {
  const switches: Switch[] = [];
  const constraint = /^\/\/(?:go:build| ?\+build) (.*\S)/m.exec(text.slice(0, text.search(/^package /m)));
  if (constraint) {
    const node = make("name", { start: constraint.index, end: constraint.index }, constraint[1]);
    switches.push({ text: "//go:build", node, when: constraint[1] === "ignore" ? undefined : node });
  }
  const main = root.parts.find(({ kind, text: name }) => kind === "function" && name === "TestMain");
  if (!main) return switches;
  const calls = (test: (call: Node) => boolean): boolean =>
    someNode(main, (node) => node.kind === "call" && test(node));
  const handle = main.parts[0]?.parts[0]?.text;
  const runs = calls(
    (call) => pathOf(call) === `${handle}.Run` || argumentsOf(call).some(({ text }) => text === handle),
  );
  const exitsWith = (isZero: boolean): boolean =>
    calls((call) => pathOf(call) === "os.Exit" && (call.parts[1]?.text === "0") === isZero);
  if (!runs || (exitsWith(true) && !exitsWith(false))) switches.push({ text: "TestMain", node: main });
  return switches;
}

export const language: Language = { parse, declaration, switchOf, fileSwitches };
