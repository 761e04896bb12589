/** Assertions that only read back what the test itself put in place. */
import { calledName, contentOf, make, type Node, part, pathOf, valueFor } from "../syntax/tree.ts";
import type { Assertion } from "./model.ts";
import { print, resolve, type Scope } from "./values.ts";

/** A method that a test replaced, and what it now gives, both as printed. */
export interface Stub {
  method: string;
  value: string;
}

const GIVES = /^(?:mock(?:Return|Resolved)Value(?:Once)?|returns|resolves|and_return|thenReturn|willReturn)$/;

/** Notes the assertions that only read back a value which the statement before them stored. */
export function markForced(assignment: Node, assertions: Assertion[], scope: Scope): void {
  if (part(assignment, 0).kind === "name") return;
  const [target, value] = assignment.parts.map((side) => print(resolve(side, scope)).text);
  for (const assertion of assertions) {
    if (assertion.subjects[0] === target && assertion.expected[0] === value) assertion.forced = true;
  }
}

/** Notes the assertions that call a stub and expect what it was told to give. */
export function markStubbed(stubs: Stub[], assertions: Assertion[]): void {
  for (const assertion of assertions) {
    const [subject = ""] = assertion.subjects;
    const answers = ({ method, value }: Stub): boolean =>
      assertion.expected[0] === value && subject.startsWith(`${method}(`);
    if (stubs.some(answers)) assertion.forced = true;
  }
}

/** The stub that a statement sets up, with Jest, Vitest, Sinon, Python's mock, Mockito or RSpec. */
export function stubOf(statement: Node, scope: Scope): Stub | undefined {
  const [method, value] = stubbed(statement) ?? [];
  return method && value && { method: print(resolve(method, scope)).text, value: print(resolve(value, scope)).text };
}

function stubbed(node: Node): [method: Node, value: Node | undefined] | undefined {
  const first = part(node, 0);
  const second = part(node, 1);
  if (node.kind === "assign" && first.kind === "member") {
    return first.text === "return_value" ? [part(first, 0), second] : [first, resultOf(second)];
  }
  if (node.kind !== "call") return undefined;
  const member = (object: Node, name: Node): Node => make("member", name, contentOf(name), [object]);
  const receiver = part(first, 0);
  if (pathOf(node) === "allow.to")
    return [member(part(receiver, 1), part(part(part(second, 0), 0), 1)), resultOf(second)];
  if (pathOf(node).endsWith("patch.object")) return [member(second, part(node, 2)), resultOf(node)];
  if (/^(?:spyOn|stub)$/.test(calledName(receiver)))
    return [member(part(receiver, 1), part(receiver, 2)), resultOf(node)];
  if (/^(?:when|given)$/.test(calledName(receiver))) return [part(part(receiver, 1), 0), resultOf(node)];
  return undefined;
}

function resultOf(mock: Node): Node | undefined {
  return GIVES.test(calledName(mock)) ? mock.parts[1] : valueFor(mock.parts, "return_value");
}
