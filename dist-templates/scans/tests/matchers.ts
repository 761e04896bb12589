/** Reads the assertions of the common frameworks, in any language, as claims about values. */
import {
  argumentsOf,
  calledName,
  contentOf,
  isString,
  make,
  type Node,
  part,
  pathOf,
  someNode,
  stringLiteral,
  valueFor,
} from "../syntax/tree.ts";
import { STRENGTH, type Strength } from "./model.ts";
import { numberOf, positional, print, truthOf } from "./values.ts";

export interface Claim {
  relation: string;
  strength: Strength;
  operands: Node[];
  slack?: number;
  /** It is true whatever the code does. */
  always?: boolean;
  opaque?: boolean;
  doubtful?: boolean;
}

/** Matchers by their names in lower case, without punctuation, and without such words as "to", "be" and "is". */
const RELATIONS: [relation: string, strength: Strength, operands: number, names: RegExp][] = [
  ["equal", STRENGTH.exact, 2, /^(?:|(?:strict|deep|deepstrict)?(?:eq|eql|equals?|same)(?:to|as|values)?|exactly)$/],
  ["equal", STRENGTH.exact, 2, /^(?:(?:array|list|dict|tuple|set|sequence|multiline|iterable)equals?|sameinstanceas)$/],
  ["equal", STRENGTH.exact, 2, /^matchinlinesnapshot$/],
  ["near", STRENGTH.partial, 2, /^(?:closeto|almostequals?|approximately|indelta|inepsilon|within\w*)$/],
  ["contain", STRENGTH.partial, 2, /^(?:contains?|includes?|in|containequal|containsstring|matchobject|like|subset)$/],
  ["contain", STRENGTH.partial, 2, /^(?:match(?:es)?|regexp?|(?:starts?|ends?)with|prefix|suffix|property|key)$/],
  ["length", STRENGTH.partial, 2, /^(?:length(?:of)?|len|size)$/],
  [">", STRENGTH.bounded, 2, /^(?:greater(?:than)?(?:or)?(?:equal)?(?:to)?|above|(?:at)?least|gte?|positive|>=?)$/],
  ["<", STRENGTH.bounded, 2, /^(?:less(?:than)?(?:or)?(?:equal)?(?:to)?|below|(?:at)?most|lte?|negative|<=?)$/],
  ["type", STRENGTH.bounded, 2, /^(?:(?:instance|kind|type)(?:of)?|an?|aninstanceof|akindof|between|oneof|operator)$/],
  ["exists", STRENGTH.exists, 1, /^(?:defined|truthy|falsy|falsey|exists?|present|some|anything|respondto)$/],
  ["called", STRENGTH.exact, 9, /^(?:last|nth)?called(?:once)?(?:with|times)\w*$/],
  ["called", STRENGTH.partial, 1, /^calledonce$/],
  ["called", STRENGTH.bounded, 1, /^called$/],
  ["throws", STRENGTH.partial, 9, /^(?:throws?|raises?|rejects|panics)(?:error|exception|async|regexp?|exactly)?$/],
];
const FILLER = /^(?:assert|expect|must|should|to|be(?!low|tween)(?:en)?|is|have|has|that|does)+/;
const NEGATION = /^(?:not(?!hing)|refute|wont|never)/;
/** Matchers that name the value that they expect. */
const NAMED_VALUES: Record<string, string> = {
  null: "null",
  nil: "null",
  none: "null",
  nullvalue: "null",
  noerror: "null",
  undefined: "undefined",
  zero: "0",
  empty: "[]",
};
const ANY_ERROR = /^(?:Error|Exception|BaseException|Throwable|StandardError|RuntimeException)$/;

/** `name` is the matcher's, and `given` starts with what it is applied to. */
function matcher(name: string, given: Node[], negated: boolean): Claim[] {
  let word = name
    .toLowerCase()
    .replace(/[_.?!]/g, "")
    .replace(FILLER, "");
  if (word === "ne" || word === "error") word = word === "ne" ? "notequal" : "notnull";
  if (NEGATION.test(word)) return matcher(word.replace(NEGATION, ""), given, !negated);
  const values = positional(given);
  const [subject, other] = values;
  if (!subject) return [{ relation: word, strength: STRENGTH.unknown, operands: given }];
  if (word === "true" || word === "ok" || (word === "" && !other)) return claimsOf(subject, !negated);
  if (word === "false") return claimsOf(subject, negated);
  if (word === "containsexactly") return equality(subject, make("list", subject, "", values.slice(1)), negated);
  const named = NAMED_VALUES[word];
  if (named)
    return equality(subject, named === "[]" ? make("list", subject) : make("literal", subject, named), negated);

  const known = RELATIONS.find(([, , , names]) => names.test(word));
  if (!known) return [{ relation: `${negated ? "not " : ""}${word}`, strength: STRENGTH.unknown, operands: given }];
  const [relation, strength, count] = known;
  if (relation === "throws") return [throwing(given, negated)];
  const tolerance = toleranceOf(word, given);
  if (relation === "equal" && other && tolerance === undefined) return equality(subject, other, negated);
  const operands = count > 2 ? given : values.slice(0, count);
  if (other && (relation === "<" || relation === ">")) return [bound(relation, subject, other, negated)];
  if (negated) return [{ relation: `not ${relation}`, strength: negatedStrength(relation), operands }];
  if (tolerance !== undefined) return [{ relation: "near", strength: STRENGTH.partial, operands, slack: tolerance }];
  return [{ relation, strength, operands }];
}

/** To be "not defined" or "not called" is to have one value. Other negations allow nearly all. */
const negatedStrength = (relation: string): Strength =>
  relation === "exists" || relation === "called" ? STRENGTH.unknown : STRENGTH.exists;

function toleranceOf(word: string, given: Node[]): number | undefined {
  const named = (...keys: string[]): number | undefined =>
    numberOf(keys.map((key) => valueFor(given, key)).find(Boolean));
  const third = numberOf(positional(given)[2]);
  if (word === "closeto" && (third === undefined || Number.isInteger(third))) return 10 ** -(third ?? 2);
  if (word.startsWith("almost")) return named("delta") ?? 10 ** -(named("places") ?? third ?? 7);
  return /^(?:equals|closeto|approximately|in(?:delta|epsilon))$/.test(word) && third !== 0 ? third : undefined;
}

export function throwing(given: Node[], negated: boolean): Claim {
  const isClass = (node: Node): boolean => (node.kind === "name" || node.kind === "member") && /^[A-Z]/.test(node.text);
  const operands = given
    .filter((operand) => !isClass(operand) || !ANY_ERROR.test(operand.text))
    .map((operand) => (isClass(operand) ? stringLiteral(operand, operand.text) : operand));
  if (negated) return { relation: "not throws", strength: STRENGTH.exists, operands };
  // Each thing that is said of the error, such as its class or its message, leaves less room.
  return {
    relation: "throws",
    strength: STRENGTH.partial,
    operands,
    slack: -operands.filter(({ kind }) => kind !== "function" && kind !== "call").length,
  };
}

/** Takes `len(x)`, `x.length` and `typeof x` apart, to give `x` and how much of it is left. */
function measured(node: Node): [Node, Strength] {
  const name = node.kind === "operator" || node.kind === "member" || node.kind === "call" ? calledName(node) : "";
  const callee = node.kind === "call" ? part(node, 0) : node;
  const inner = callee.kind === "name" ? part(node, 1) : part(callee, 0);
  if (/^(?:len|length|size)$/.test(name)) return [inner, STRENGTH.partial];
  if (/^(?:typeof|class|getClass)$/.test(name) || (callee.kind === "name" && /^(?:type|bool|Boolean)$/.test(name))) {
    return [inner, STRENGTH.bounded];
  }
  return [node, STRENGTH.exact];
}

function equality(left: Node, right: Node, negated: boolean): Claim[] {
  const isFlag = (node: Node): boolean => node.kind === "literal" && (node.text === "true" || node.text === "false");
  const isWrongWayRound = print(left).constant && !print(right).constant;
  const subject = isWrongWayRound ? right : left;
  const expected = isWrongWayRound ? left : right;
  // `{ a: x, b: y }` equals `{ a: 1, b: 2 }` says two things.
  const isGathered = subject.kind === "list" && !print(subject).constant && !negated;
  if (isGathered && expected.kind === "list" && subject.parts.length === expected.parts.length) {
    return subject.parts.flatMap((item, index) =>
      item.kind === "pair"
        ? equality(part(item, 1), valueFor(expected.parts, contentOf(part(item, 0))) ?? expected, false)
        : equality(item, part(expected, index), false),
    );
  }
  if (isFlag(expected)) {
    const claims = claimsOf(subject, (expected.text === "true") !== negated);
    if (claims[0]?.relation !== "holds") return claims;
  }
  const [inner, kept] = measured(subject);
  if (kept === STRENGTH.partial && expected.text === "0") return equality(inner, make("list", expected), negated);
  if (negated) return [{ relation: "not equal", strength: STRENGTH.exists, operands: [inner, expected] }];
  if (expected.kind === "call" && calledName(expected) === "approx") {
    const given = argumentsOf(expected);
    const slack = numberOf(valueFor(given, "abs") ?? valueFor(given, "rel") ?? given[1]) ?? 1e-6;
    return [{ relation: "near", strength: STRENGTH.partial, operands: [subject, part(expected, 1)], slack }];
  }

  if (kept !== STRENGTH.exact) {
    return [{ relation: kept === STRENGTH.partial ? "length" : "type", strength: kept, operands: [inner, expected] }];
  }

  return [{ relation: "equal", strength: STRENGTH.exact, operands: [subject, expected] }];
}

function bound(sign: string, left: Node, right: Node, negated: boolean): Claim {
  const isWrongWayRound = print(left).constant;
  const limit = isWrongWayRound ? left : right;
  const isBelow = (sign.startsWith("<") !== negated) !== isWrongWayRound;
  const value = numberOf(limit);
  const [subject, kept] = measured(isWrongWayRound ? right : left);
  if (kept === STRENGTH.partial && value === 0 && !isBelow) {
    return { relation: "not equal", strength: STRENGTH.exists, operands: [subject, make("list", limit)] };
  }
  return {
    relation: isBelow ? "<" : ">",
    strength: STRENGTH.bounded,
    operands: [subject, limit],
    slack: value === undefined || isBelow ? value : -value,
  };
}

/** Functions and methods that are conditions, with the matcher that each stands for. */
const PREDICATES: [RegExp, string][] = [
  [/^(?:equals|DeepEqual|Equal|eql\?|isEqual|isDeepStrictEqual)$/, "equal"],
  [/^(?:includes?\??|[cC]ontains|(?:starts?|ends?)_?[wW]ith\??|Has(?:Pre|Suf)fix|matches!?|match\?)$/, "contain"],
  [/^(?:isinstance|is_a\?|kind_of\?|isArray|isInteger|isFinite)$/, "type"],
  [/^(?:is_ok|is_err|is_some|isPresent)$/, "exists"],
  [/^(?:is_empty|isEmpty|empty\?)$/, "empty"],
  [/^(?:is_none|nil\?)$/, "null"],
];
const PACKAGES = /^(?:reflect|cmp|bytes|slices|maps|strings|Objects|Arrays|Array|Number|_|util)$/;

/** What is claimed by saying that a resolved condition is true, or that it is false. */
export function claimsOf(condition: Node, holds: boolean, depth = 0): Claim[] {
  const plain: Claim = {
    relation: "holds",
    strength: STRENGTH.bounded,
    operands: [condition, make("literal", condition, String(holds))],
  };
  const isTuple = condition.kind === "list" && condition.parts.length > 1;
  if ((isTuple || truthOf(condition)) === holds) return [{ ...plain, always: true }];
  const left = part(condition, 0);
  const right = part(condition, 1);
  if (condition.kind === "operator" && depth < 8) {
    const sign = condition.text;
    if (sign === "!") return claimsOf(left, !holds, depth + 1);
    if (sign === "&&" || sign === "||") {
      const sides = condition.parts.filter((side) => truthOf(side) === undefined);
      const claims = sides.flatMap((side) => claimsOf(side, holds, depth + 1));
      if ((sign === "&&") === holds || sides.length === 1) return claims;
      return [{ relation: "either", strength: STRENGTH.exists, operands: claims.flatMap(({ operands }) => operands) }];
    }
    if (sign === "==" || sign === "!=") return equality(left, right, (sign === "==") !== holds);
    if (/^[<>]=?$/.test(sign)) return [bound(sign, left, right, !holds)];
    if (sign === "in" || sign === "not in") return matcher("contain", [right, left], (sign === "in") !== holds);
    if (sign === "instanceof") return matcher("type", [left, right], !holds);
  }
  const predicate = condition.kind === "call" && PREDICATES.find(([names]) => names.test(calledName(condition)));
  if (!predicate) return [plain];
  const receiver = left.kind === "member" && !PACKAGES.test(pathOf(part(left, 0))) ? [part(left, 0)] : [];
  return matcher(predicate[1], [...receiver, ...argumentsOf(condition)], !holds);
}

const FLUENT_START = /^(?:expect|Expect|Ω|assertThat|assertThatThrownBy|assertWithMessage|expectTypeOf|_|value)$/;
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

  const claims: Claim[] = [];
  let negated = false;
  for (const [index, { name, given }] of links.entries()) {
    if (index < start || /^(?:as|describedAs|withMessage|withFailMessage)$/.test(name)) continue;
    const [first] = given;
    if (first && MATCHER_FOLLOWS.test(name) && first.kind !== "literal") {
      claims.push(...applied(subject, value(first), /not/i.test(name)));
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
