/** What the scans know of a test, in any language. */
import type { Node } from "../syntax/tree.ts";

/** How much an assertion pins down, from least to most. Nothing is known of a custom matcher. */
export const STRENGTH = { unknown: 0, exists: 1, bounded: 2, partial: 3, exact: 4 } as const;
export type Strength = (typeof STRENGTH)[keyof typeof STRENGTH];

/** One claim that an assertion makes. Variables are replaced by their values, so a table gives one for each row. */
export interface Assertion {
  /** As written, and where. */
  source: string;
  line: number;
  relation: string;
  strength: Strength;
  /** The room that a bound or a tolerance leaves. More is looser. */
  slack?: number;
  /** The operands that come from running code, and those that are spelled out. */
  subjects: string[];
  expected: string[];
  /** The words of the literals in the subjects, and in what is expected. */
  inputs: string[];
  outputs: string[];
  /** Why it can never fail a test. */
  defect?: "tautology" | "unreachable" | "swallowed";
  /** The test stores or stubs the very value that it expects, which only a test of a setter needs to do. */
  forced?: boolean;
  /** How many conditions it runs under. */
  conditions: number;
  /** It stands in a loop or takes parameters whose values could not be worked out. */
  repeated?: boolean;
  /** It is a call to a helper whose code is not part of the change. */
  opaque?: boolean;
  /** It may be no assertion at all, such as a `throw` in a helper, so its loss is not reported. */
  doubtful?: boolean;
  /** The call in the test that led to it, if it is in a helper. */
  call?: string;
}

/** What keeps tests from running or from failing. */
export interface Mark {
  text: string;
  line: number;
  /** The condition under which it applies, if the test still runs somewhere, as on another platform. */
  condition?: string;
}

export interface Test {
  name: string;
  line: number;
  body: string;
  assertions: Assertion[];
  /** Its own, and those of the groups and the file around it. */
  marks: Mark[];
}

export interface TestFile {
  tests: Test[];
  /** Functions that no test of the change calls, and under the name "" the code that is in no test or function. */
  helpers: Test[];
  /** Every mark that is outside the tests. */
  marks: Mark[];
  /** The text outside the tests, where tables may be. */
  rest: string;
}

/** A mark as it is written. */
export interface Switch {
  text: string;
  node: Node;
  /** It applies when this is true. An empty block stands for a condition that is built in. */
  when?: Node;
}

/** Rows of values that a test is run with. Without `names`, they go to its parameters in order. */
export interface Table {
  rows: Node;
  names?: string[];
}

export interface Declaration {
  role: "test" | "group";
  name: string;
  /** Functions to run, or the body of a class. */
  code: Node[];
  switches: Switch[];
  tables?: Table[];
  /** The annotation by which the test passes only if it throws. */
  throws?: Node;
}

/** What differs between the test frameworks of one language and those of the next. */
export interface Language {
  parse(text: string, path: string): Node;
  /** The test or the group that a node declares. `owner` is the class around it. */
  declaration(node: Node, owner?: Node): Declaration | undefined;
  /** The mark that a call or an assignment is, for the test or the group that it stands in. */
  switchOf(node: Node): Switch | undefined;
  /** Marks on a whole file. */
  fileSwitches?(root: Node, text: string): Switch[];
  /** A later function of one name takes the place of an earlier one. */
  redefines?: true;
}
