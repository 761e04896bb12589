/** Recognises the assertions of the common frameworks, in any language. */
import { argumentsOf, calledName, isString, make, type Node, part, pathOf, someNode } from "../syntax/tree.ts";
import { type Claim, claimsOf, matcher } from "./claims.ts";
import { STRENGTH } from "./model.ts";
import { print } from "./values.ts";

const FLUENT_START =
  /^(?:expect|Expect|Ω|assertThat|assertThatThrownBy|assertThatExceptionOfType|assertWithMessage|expectTypeOf|_|value)$/;
const FLUENT_WORD = /^(?:should(?:_not)?|(?:must|wont)(?:_\w+)?)$/;
const MATCHER_FOLLOWS = /^(?:to|not_to|to_not|should|should_not|To|ToNot|NotTo|Should|ShouldNot)$/;
const ASSERTING_OBJECT =
  /^(?:t\.|chai\.)?(?:assert|require|Assert|Assertions|strict)(?:\.strict)?$|\.(?:Require|Assert)$/;
const TEST_OBJECT = /^(?:t|s|suite)$/;
const TEST_OBJECT_METHOD =
  /^(?:is|not|true|false|truthy|falsy|ok|notOk|(?:not)?(?:deep|strict)?(?:equal|same)|match|regex|like|throws(?:Async)?|snapshot|noError|nil|notNil|contains|len)$/i;
const ASSERTING_NAME = /^(?:(?:debug_|prop_)?assert|refute)|^(?:raises|warns)$/;
const IMPORTED_ASSERTION = /^(?:ok|(?:not)?(?:[dD]eep)?(?:[sS]trict)?[eE]qual|throws|rejects)$/;
export const isCheckingName = (name: string): boolean =>
  /^_?(?:assert|expect|verify|check|ensure|andExpect)(?:[A-Z_]|$)/.test(name);
const STANDARD_MACRO =
  /^(?:e?print(?:ln)?|write(?:ln)?|format|dbg|matches|cfg|env|include\w*|todo|unimplemented|trace|debug|info|warn|error|json)!$/;
const TESTING_HANDLE = /^(?:t|b|tb)$/;

/** A chain such as `expect(x).not.toBe(1)`, as what it starts from and its links. */
function linksOf(node: Node): { root: Node; links: { name: string; given: Node[]; on: Node }[] } {
  const links = [];
  let root = node;
  for (;;) {
    const callee = root.kind === "call" ? part(root, 0) : root;
    if (callee.kind !== "member") return { root, links };
    links.unshift({ name: callee.text, given: argumentsOf(root), on: part(callee, 0) });
    root = part(callee, 0);
  }
}

/** A matcher that is a value of its own, as in `to eq(1)` and `assertThat(x, is(1))`. */
function applied(subject: Node, given: Node, negated: boolean): Claim[] {
  if (given.kind === "operator")
    return matcher(given.text === "==" ? "eq" : given.text, [subject, part(given, 1)], negated);
  const { root, links } = linksOf(given);
  const name = calledName(root);
  const [first] = argumentsOf(root);
  if (links.some((link) => link.name === "or") || name === "anyOf") {
    return [{ relation: "either", strength: STRENGTH.exists, operands: [subject] }];
  }
  if (first?.kind === "call" && /^(?:is|not|Not)$/.test(name))
    return applied(subject, first, negated !== (name !== "is"));
  if (name === "be_within")
    return matcher("indelta", [subject, ...(links[0]?.given ?? []), ...argumentsOf(root)], negated);
  return matcher(name, [subject, ...argumentsOf(root), ...links.flatMap((link) => link.given)], negated);
}

function fluent(node: Node, value: (node: Node) => Node): Claim[] | undefined {
  const { root, links } = linksOf(node);
  // Mockito: `verify(mock, times(2)).send(message)`
  const [verified] = links;
  if (root.kind === "call" && calledName(root) === "verify" && verified && links.length === 1) {
    const [mock = root, ...count] = argumentsOf(root).map(value);
    const given = [...verified.given.map(value), ...count.filter((mode) => print(mode).text !== "times(1)")];
    return [
      {
        relation: "called",
        strength: STRENGTH.exact,
        operands: [make("member", root, verified.name, [mock]), ...given],
      },
    ];
  }
  let start = links.findIndex(({ name }) => FLUENT_WORD.test(name));
  let written = links[start]?.on;
  if (root.kind === "call" && FLUENT_START.test(calledName(root))) {
    start = links[0]?.name === "that" ? 1 : 0;
    written = start === 1 ? links[0]?.given[0] : root.parts[1];
  } else if (root.kind === "call" && calledName(root) === "is_expected") {
    start = 0;
    written = root;
  } else if (
    /^(?:expect\.(?:soft|poll|element)|\w+\.(?:assertThat|Expect|expect))$/.test(`${root.text}.${links[0]?.name}`)
  ) {
    if (links[0]?.name === "expect" && !/^(?:t|ctx|chai)$/.test(root.text)) return undefined;
    start = 1;
    written = links[0]?.given[0];
  }
  if (!written) return undefined;
  const subject = value(written);
  if (links.length === 0 && root.parts.length > 2 && calledName(root) === "assertThat") {
    return applied(value(part(root, -2)), value(part(root, -1)), false);
  }

  // Jest's matchers do nothing until they are called.
  if (node.kind === "member" && /^to[A-Z]/.test(node.text)) return [];
  const isOfError = /^assertThat(?:ThrownBy|ExceptionOfType)$/.test(calledName(root));

  const claims: Claim[] = [];
  let negated = false;
  for (const [index, { name, given }] of links.entries()) {
    if (index < start || /^(?:as|describedAs|withMessage|withFailMessage)$/.test(name)) continue;
    const [first] = given;
    if (first && MATCHER_FOLLOWS.test(name) && first.kind !== "literal") {
      claims.push(...applied(subject, value(first), /not/i.test(name)));
    } else if (isOfError && /^is(?:(?:Exactly)?InstanceOf|ThrownBy)$/.test(name)) {
      claims.push(...matcher("throws", [subject, ...given.map(value)], false));
    } else if (name === "not" || name === "wont" || name === "should_not") negated = !negated;
    else if (first || index === links.length - 1)
      claims.push(...matcher(name, [subject, ...given.map(value)], negated));
  }
  // Without a matcher, nothing is asserted.
  return claims;
}

/** The claims of a call or a chain, or nothing if it is no assertion. `value` resolves an operand. */
export function readAssertion(node: Node, value: (node: Node) => Node): Claim[] | undefined {
  // `x.should == 1`
  if (node.kind === "operator") {
    const callee = part(part(node, 0), 0);
    if (callee.kind !== "member" || !/^should(?:_not)?$/.test(callee.text)) return undefined;
    return applied(value(part(callee, 0)), value(node), callee.text !== "should");
  }
  const chained = fluent(node, value);
  if (chained || node.kind !== "call") return chained;

  const callee = part(node, 0);
  const name = callee.text;
  const receiver = callee.kind === "member" ? part(callee, 0) : undefined;
  const object = receiver && pathOf(receiver);
  const isOfLibrary = object !== undefined && ASSERTING_OBJECT.test(object);
  const isAssertion =
    isOfLibrary ||
    ASSERTING_NAME.test(name) ||
    (object === undefined ? IMPORTED_ASSERTION.test(name) : TEST_OBJECT.test(object) && TEST_OBJECT_METHOD.test(name));
  if (!isAssertion || object === "console") return undefined;
  const written = argumentsOf(node);
  const given = (TESTING_HANDLE.test(written[0]?.text ?? "") && written.length > 1 ? written.slice(1) : written).map(
    value,
  );
  const [first] = given;

  const bare = name.replace(/^(?:debug_|prop_)|!$/g, "");
  if (first && (bare === "assert" || bare === "refute")) return claimsOf(first, bare === "assert");
  if (receiver && /^assert_(?:not_)?(?:called|awaited)/.test(name))
    return matcher(name, [value(receiver), ...given], false);
  const claims = matcher(bare, withoutLeadingMessage(name, given), false);
  return claims.map((claim) => ({ ...claim, opaque: claim.strength === STRENGTH.unknown && !isOfLibrary }));
}

/** JUnit 4 takes a message first, and JUnit 5 last. */
function withoutLeadingMessage(name: string, given: Node[]): Node[] {
  const count = /^assert(?:True|False|Null|NotNull)$/.test(name) ? 1 : /^assert\w*Equals$/.test(name) ? 2 : 0;
  const [first] = given;
  const last = given.at(-1);
  const leads = count > 0 && given.length > count && first && last && isString(first) && !isString(last);
  return leads ? given.slice(1) : given;
}

/** A call to a function that is not to be seen, but that by its name or its arguments checks something. */
export function readHelperCall(node: Node, value: (node: Node) => Node): Claim[] | undefined {
  const given = argumentsOf(node);
  const name = calledName(node);
  const takesHandle = given.length > 1 && given[0]?.kind === "name" && TESTING_HANDLE.test(given[0].text);
  const isOwnMacro = name.endsWith("!") && !STANDARD_MACRO.test(name);
  if ((!isCheckingName(name) && !takesHandle && !isOwnMacro) || pathOf(node) === "console.assert") return undefined;
  const doubtful = !isCheckingName(name) && !/^(?:test|run|compare|validate|require)/.test(name);
  // Rust's `expect` unwraps a value.
  if (name === "expect" && part(node, 0).kind === "member") return undefined;
  return [{ relation: name, strength: STRENGTH.unknown, operands: given.map(value), opaque: true, doubtful }];
}

const FAILS =
  /^(?:(?:t|b|f|tb|\w+\.T)\.(?:Error|Fatal|Fail)(?:f|Now)?|(?:(?:self|pytest|assert|expect|t|done|Assert|Assertions|require)\.)?[fF]ail(?:Now)?|expect\.unreachable|flunk|panic!|unreachable!)$/;

/** Whether a statement fails the test whenever it is reached. */
export const isFailure = (node: Node): boolean =>
  node.kind === "call" && (FAILS.test(pathOf(node)) || (pathOf(node) === "assert" && part(node, 1).text === "false"));

export const isThrow = (node: Node): boolean =>
  node.kind === "throw" || (node.kind === "call" && /^(?:raise|panic|resume_unwind)$/.test(calledName(node)));

/** Whether a handler lets the test fail after all. */
export const passesOn = (handler: Node): boolean =>
  someNode(
    handler,
    (node) => isThrow(node) || isFailure(node) || (/^(?:done|reject)$/.test(pathOf(node)) && node.parts.length > 1),
  );
