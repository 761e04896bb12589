/** Small questions about statements, which need no walk to answer. */
import { argumentsOf, type Node, part, pathOf, someNode } from "../syntax/tree.ts";
import { isFailure, isThrow } from "./assertion-calls.ts";

/** A runner calls these functions by their names. */
export const isHook = (name: string): boolean => /^(?:set_?up|tear_?down|before|after)/i.test(name);

export const statementsOf = (node: Node): Node[] => (node.kind === "block" ? node.parts.flatMap(statementsOf) : [node]);

export function functionsIn(body: Node): [string, Node][] {
  return statementsOf(body).flatMap((statement): [string, Node][] => {
    if (statement.kind === "function" && statement.text !== "") return [[statement.text, statement]];
    const isNamed = statement.kind === "assign" && part(statement, 0).kind === "name";
    return isNamed && part(statement, 1).kind === "function" ? [[part(statement, 0).text, part(statement, 1)]] : [];
  });
}

/** The arguments of every call along a chain. */
export function operandsOf(node: Node): Node[] {
  if (node.kind === "member") return operandsOf(part(node, 0));
  return node.kind === "call"
    ? [...operandsOf(part(node, 0)), ...argumentsOf(node)]
    : node.kind === "name"
      ? []
      : [node];
}

/** Go's way to go on after a panic, which then skips the assertions and fails nothing. */
export function recovers(statement: Node): boolean {
  const isDeferred = statement.kind === "other" && statement.text === "DeferStatement";
  return (
    isDeferred && someNode(statement, (node) => pathOf(node) === "recover") && !someNode(statement, checksRecovery)
  );
}

const checksRecovery = (node: Node): boolean =>
  isFailure(node) || isThrow(node) || /^(?:assert|require)/.test(pathOf(node));

/** A promise that nothing waits for may settle after its test has passed. */
export function isFloating(statement: Node): boolean {
  return statement.kind === "call" && /\.(?:then$|resolves\.|rejects\b)|^(?:vi\.)?waitFor$/.test(pathOf(statement));
}
