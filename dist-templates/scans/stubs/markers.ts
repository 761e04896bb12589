/** The signs of unfinished work in one file. */
import { languageOf, readCode } from "../reading/code.ts";
import { lineFinder, restOfLine } from "../reading/text.ts";
import { kindOfPath } from "../tests/paths.ts";

export interface Marker {
  /** A comment, code that only fails, or code that only pretends. */
  kind: "note" | "hole" | "pretence";
  text: string;
  line: number;
}

const MAY_HOLD_ONE =
  /todo|fixme|xxx|nyi|implement|for now|placeholder|stub|hard.?cod|temporar|dummy|fake|mock|\breal\b|here\b|later|\.\.\.|\bpass\b|yet|coming soon|\btbd\b|\bwip\b|\?\?\?|simulat|until|would|follow-?up|\b501\b/i;

const LEAD = String.raw`(?<=^[ \t/*#!<@-]{0,80})`;
/** A marker leads a line of a comment, or has a colon or an owner after it. Elsewhere it is a word in a sentence. */
const NOTE = new RegExp(
  [
    String.raw`${LEAD}(?:TODO|FIXME)\b(?![-/,'"]| (?:list|item|app|comment|marker|and|or)s?\b)`,
    String.raw`${LEAD}(?:(?<=@)todo\b|(?:[Tt]odo|[Ff]ixme)(?::|\(\w| (?:-|implement|add|handle|fix|finish)\b|\s*$)|(?:XXX|WIP|TBD|STUB)(?::|\s*$| [a-z]+ ))`,
    String.raw`(?<=[ \t(])(?:TODO|FIXME)(?::|\(\w)`,
  ].join("|"),
  "gm",
);
/** A comment that stands where code should. */
const LEFT_OUT = new RegExp(
  `${LEAD}(?:${[
    String.raw`\.\.\. ?\(?(?:the )?(?:rest of|remaining|existing) (?:the |your )?(?:code|implementation|logic|function|method|file)`,
    String.raw`(?:the )?rest of (?:the )?(?:code|implementation|logic|function) (?:goes|here|omitted|remains|unchanged|\.\.\.)`,
    String.raw`(?:\w+ ){0,3}(?:implementation|logic|code) goes here|(?:your|(?:add|insert|put) (?:\w+ ){0,2}?) ?(?:implementation|logic|code) here`,
    String.raw`(?:to be implemented|not (?:yet )?implemented(?: yet)?|implement (?:me|this|later|this later)|(?:placeholder|stub)(?: implementation)?(?= ?[-:,] ?(?:will|to be|replace|implement))|(?:placeholder|stub) implementation)(?=[ \t]*(?:[.!:,-]|\*/|\r?$))`,
    String.raw`(?:will|to) (?:be )?(?:implement|fill|finish)\w* (?:\w+ ){0,2}later`,
    "in (?:a|the) real (?:implementation|app|application|system),? (?:this|we|you|it)(?:'d| would)",
  ].join("|")})`,
  "gim",
);

const HOLE =
  /\b(?:(?:raise|fail)\s+NotImplementedError\b(?![(,]\s*\w?")|throw\s+(?:new\s+)?NotImplemented\w*|(?:todo|unimplemented)!)|(?<![.\w]|\b(?:func|def|function|fn) )TODO\(|(?<==\s)\?\?\?(?!\S)/g;
const RAISING =
  /\b(?:(?:throw|raise|reject\()\s*(?:new\s+)?[\w.:]*,?|panic!?|unreachable!|bail!|anyhow!|Err|fatalError|(?<=\breturn .{0,40})(?:errors\.New|fmt\.Errorf)|console\.(?:log|warn|error)|print)\s*\(?\s*f?(?=")/g;
const UNFINISHED =
  /^["'`](?:(?:[\w.#()]+:? (?:is )?){0,2}not (?:yet )?implemented(?: yet)?(?:[.!]?["'`]|: \w+["'`])|not supported yet|unimplemented\b|implement (?:me|this|later)\b|to be implemented|(?:todo|fixme)(?:["'`:]| implement| -)|(?:nyi|stub|wip|tbd|later|coming soon)[.!]?["'`])/i;

const CONSTANT = String.raw`(?:-?\d[\d._]*\w{0,3}|true|false|True|False|null|nil|None|undefined|"\s*"|(?:\[\]\w*)?[[{(](?:[\s\d.,:[\]{}]|"\s*"|[A-Za-z_]\w*:|(?:[tT]rue|[fF]alse|null|None)\b(?!:)){0,200}[\]})]|vec!\[\]|(?:Vec|String)::new\(\)|(?:List|Map|Optional|Collections)\.(?:of|empty\w*)\(\)|new \w+<>\(\))`;
const RESULT = String.raw`(?:(?:Ok|Some|Promise\.resolve)\(${CONSTANT}\)|${CONSTANT}(?:\.\w+\(\))?)(?:, nil)?`;
const RETURNS_CONSTANT = new RegExp(String.raw`^(?:(?:return\s+)?${RESULT}|pass|\.\.\.)\s*;?\s*\}?;?$`);
const ADMISSION =
  /\bfor now\b|\bfor the (?:moment|time being)\b|^\W*(?:just )?(?:a |return (?:an? )?)?(?:placeholder|stub(?:bed)?|dummy|fake|mock(?:ed)?|temporar(?:y|ily)|temp|hard-?coded?)(?: (?:value|data|result|response|implementation|return|out))?\s*(?:$|[.,:;(*-]|until|to make|so )|\buntil\b.*\b(?:ready|implemented|wired|lands)\b|\bimplement\w* later\b|\buntil we (?:have|get|add|build)\b|\b(?:will|to) be (?:implemented|wired|filled in)\b(?! by)|\bin a follow-?up\b|^\W*simulated? (?:an? |the )?(?:success|response|result|api)|\bin (?:production|reality|a real \w+),? (?:this|we|you|it)(?:'d| would)/im;
/** The HTTP status for "not implemented", as a handler sends it. */
const SENDS_501 =
  /(?:\.(?:status|sendStatus|code|WriteHeader)\(|\babort\(|\bHTTPException\((?:status_code=)?|\bhead |\bhttp\.Error\(.{0,80})(?:501|http\.StatusNotImplemented|:not_implemented)\b/g;
const STARTS_FUNCTION =
  /(?:^|\s)(?:def|fn|func|fun|function)\b|=>\s*\{?$|^(?!(?:\}\s*)?(?:if|else|for|while|switch|catch|case|match)\b)[\w<][^=]*\)[^=()]*\{$/;

export function markersIn(path: string, text: string): Marker[] {
  const language = languageOf(path);
  if (!language || !MAY_HOLD_ONE.test(text)) return [];
  const { bare, comments } = readCode(text, language);
  const lineAt = lineFinder(text);
  const marker = (kind: Marker["kind"], offset: number): Marker => {
    return { kind, text: restOfLine(text, offset).trim(), line: lineAt(offset) };
  };
  const inComments = (pattern: RegExp, among: typeof comments): Marker[] =>
    among.flatMap((comment) =>
      [...comment.text.matchAll(pattern)].map(({ index }) => marker("note", comment.offset + index)),
    );
  const inDocstrings = [
    ...(language === "python" ? text.matchAll(/(?<=:\r?\n[ \t]{1,40}""")(?:TODO|FIXME)\b(?! (?:list|item))/g) : []),
  ];
  const notes = [...inComments(NOTE, comments), ...inDocstrings.map(({ index }) => marker("note", index))];
  // A stand-in for a test leaves out what the test does not use.
  if (
    language === "rust"
      ? /(^|\/)tests\//.test(path)
      : kindOfPath(path) || /(^|\/)(__mocks__|mocks?|fakes?)\//.test(path)
  )
    return notes;
  const testModule = language === "rust" ? bare.search(/#\[cfg\(test\)\]\s*mod \w+\s*\{/) : -1;
  const end = testModule === -1 ? bare.length : testModule;

  const raised = [...bare.matchAll(RAISING)].filter(({ 0: call, index }) =>
    UNFINISHED.test(restOfLine(text, index + call.length)),
  );
  const lines = bare.split("\n");
  // In a branch, the status is the answer to one kind of request.
  const refusals = [...bare.matchAll(SENDS_501)].filter(({ index }) =>
    STARTS_FUNCTION.test((lines[lineAt(index) - 2] ?? "").trim().slice(0, 300)),
  );
  const holes = [...new Set([...bare.matchAll(HOLE), ...raised, ...refusals].map(({ index }) => index))]
    .filter((offset) => offset < end && !isAbstract(text, bare, offset))
    .map((offset) => marker("hole", offset));
  // Documentation may show code with parts left out.
  const remarks = comments.filter((comment) => comment.offset < end && !/^\/(?:\*\*|\/[/!])/.test(comment.text));
  const docstrings = [...(language === "python" ? text.matchAll(/(?<=:\r?\n[ \t]{1,40}""")[^"]{1,300}/g) : [])]
    .filter(({ 0: words, index }) => ADMISSION.test(words) && !isAbstract(text, bare, index + words.length))
    .map(({ 0: words, index }) => ({ text: words, offset: index }));
  const pretences = [...remarks, ...docstrings]
    .filter(
      (comment) => ADMISSION.test(comment.text.slice(0, 300)) && isByConstantResult(lines, lineAt(comment.offset) - 1),
    )
    .map(({ offset }) => marker("pretence", offset));
  const empty = language === "python" ? emptyFunctions(text, bare).map((offset) => marker("pretence", offset)) : [];

  const byLine = new Map<number, Marker>();
  for (const found of [...holes, ...notes, ...pretences, ...empty, ...inComments(LEFT_OUT, remarks)]) {
    if (!byLine.has(found.line)) byLine.set(found.line, found);
  }
  return [...byLine.values()].sort((a, b) => a.line - b.line);
}

/** Whether the code at a comment, on its line or the next, is a constant that a function always gives. */
function isByConstantResult(lines: string[], index: number): boolean {
  const codeFrom = (start: number, step: number): number => {
    let at = start;
    while (Math.abs(at - start) < 20 && /^[\s"]*$/.test(lines[at] ?? "x")) at += step;
    return at;
  };
  const lineAt = (at: number): string => (lines[at] ?? "").trim().slice(0, 300);
  let at = codeFrom(index, 1);
  const [, head, body] = /^(.*?(?:\{|=>|\):))\s*(\S.*)$/.exec(lineAt(at)) ?? [];
  if (head && body && STARTS_FUNCTION.test(head) && RETURNS_CONSTANT.test(body)) return true;
  if (STARTS_FUNCTION.test(lineAt(at))) at = codeFrom(at + 1, 1);
  if (!RETURNS_CONSTANT.test(lineAt(at))) return false;
  const startsFunction = (line: string): boolean => STARTS_FUNCTION.test(line) || /^\).*[{:]$/.test(line);
  if (startsFunction(lineAt(codeFrom(at - 1, -1)))) return true;
  // After other work, to return nothing is to succeed, and a constant in a branch is one case among others.
  if (!/^return (?!nil|null|None|Ok\(\(\)\))/.test(lineAt(at))) return false;
  const margin = (line = ""): number => line.search(/\S/);
  const above = lines.slice(Math.max(0, at - 10), at);
  const opening = above.findLastIndex((line) => margin(line) !== -1 && margin(line) < margin(lines[at]));
  const hasOtherResult = above.slice(opening).some((line) => /\breturn\b/.test(line));
  return opening !== -1 && !hasOtherResult && startsFunction(above[opening]?.trim() ?? "");
}

/** Python functions that promise a value and have only `pass` or `...` for a body. */
function emptyFunctions(text: string, bare: string): number[] {
  const empty =
    /(?<!@.{1,200}\r?\n[ \t]{0,40}(?:async )?)\bdef \w+\([^()]{0,500}\)\s*->(?!\s*(?:None|NoReturn|Any)\b)[^:\n]{1,200}:[\s"]{1,2000}(?:pass|\.\.\.)[ \t\r]*$/gm;
  return [...bare.matchAll(empty)]
    .filter(({ 0: whole, index }) => !/None|Optional/.test(whole) && !isAbstract(text, bare, index + whole.length))
    .filter(({ index }) => !/if (?:\w+\.)?TYPE_CHECKING:\s+$/.test(bare.slice(Math.max(0, index - 80), index)))
    .map(({ index }) => index);
}

const BASE_CLASS = /^(?:abstract |module |class \w*(?:Base|Abstract|Interface|Mixin))|\b(?:ABC|ABCMeta|Protocol)\b/;
const FOR_SUBCLASSES =
  /@(?:abc\.)?abstract|\babstract\b|\bsub-?class|\boverrid(?:e|den) (?:this|in|by|me)|\b(?:must|should) (?:be )?(?:implement|overrid)/i;

/** A method of a base class fails so that a subclass must replace it. */
function isAbstract(text: string, bare: string, offset: number): boolean {
  const start = Math.max(0, offset - 20_000);
  const above = bare.slice(start, offset);
  const owner = [
    ...above.matchAll(/^([ \t]*)(?:export |default |public )*((?:abstract )?(?:class|module) (\w+).*)/gm),
  ].at(-1);
  const method = [...above.matchAll(/^([ \t]*)(?:(?:async )?def |(?:\w+ )*\w+\(.*\{)/gm)].at(-1);
  if (!method) return false;
  // From the decorators and comments above the method to the end of the statement.
  const lead = /(?:^[ \t]*[@#/*].*\n)*$(?![\s\S])/m.exec(
    text.slice(Math.max(0, start + method.index - 400), start + method.index),
  );
  const said = `${lead?.[0]}${text.slice(start + method.index, offset)}${restOfLine(text, offset)}`;
  if (/@(?:abc\.)?abstract/.test(said)) return true;
  const [, margin = "", heading = "", name] = owner ?? [];
  if (!owner || owner.index > method.index || (method[1] ?? "").length <= margin.length) return false;
  if (FOR_SUBCLASSES.test(said) || (BASE_CLASS.test(heading) && !/\bdef self\./.test(said))) return true;
  const documentation = text.slice(start + owner.index, start + Math.min(method.index, owner.index + 1000));
  if (/\b(?:base class|abstract|subclass)/i.test(documentation)) return true;
  return new RegExp(String.raw`\bclass \w+\s*(?:\([\w, ]*|<\s*|extends )\b${name}\b`).test(bare);
}
