/** What a matcher or a condition claims about values, in any language. */
import {
  argumentsOf,
  calledName,
  contentOf,
  make,
  type Node,
  part,
  pathOf,
  stringLiteral,
  valueFor,
} from "../syntax/tree.ts";
import { type Assertion, STRENGTH, type Strength } from "./model.ts";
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
export function matcher(name: string, given: Node[], negated: boolean): Claim[] {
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
    .map((operand) => (operand.kind === "pair" ? part(operand, 1) : operand))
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
  // A length that is taken as a condition says only whether there is anything.
  const [counted, kept] = measured(condition);
  if (kept === STRENGTH.partial) return equality(counted, make("list", condition), holds);
  const predicate = condition.kind === "call" && PREDICATES.find(([names]) => names.test(calledName(condition)));
  if (!predicate) return [plain];
  const receiver = left.kind === "member" && !PACKAGES.test(pathOf(part(left, 0))) ? [part(left, 0)] : [];
  return matcher(predicate[1], [...receiver, ...argumentsOf(condition)], !holds);
}

/** A claim in the form in which two are compared. */
export function describe({ operands, always, ...claim }: Claim): Omit<Assertion, "source" | "line" | "conditions"> {
  const { relation, opaque } = claim;
  const printed = operands.map(print);
  const computed = printed.filter(({ constant }) => !constant);
  const spelled = printed.filter(({ constant }) => constant);
  // A list that is spelled out may have been changed since, but a number cannot.
  const isFixed = computed.length === 0 && operands[0]?.kind === "literal" && !opaque && relation !== "throws";
  const isTrue = relation === "equal" ? spelled[0]?.text === spelled[1]?.text : relation !== "holds";
  return {
    ...claim,
    subjects: computed.map(({ text }) => text),
    expected: spelled.map(({ text }) => text),
    inputs: computed.flatMap(({ words }) => words),
    outputs: relation === "holds" ? [] : spelled.flatMap(({ words }) => words),
    defect: always || (isFixed && isTrue) ? "tautology" : undefined,
  };
}
