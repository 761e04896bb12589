/** What a command's exit code means, as far as its words tell. */
import type { AndOr, PipelineNode, Statement } from "unbash";

export type ShellNode = PipelineNode | AndOr;

/** They run the command that follows them. */
const WRAPPERS = /^(?:env|time|nice|nohup|sudo|exec|timeout|stdbuf|xargs)$/;
/** Once nobody reads their output these die of SIGPIPE, so any other failure of theirs is a real one. */
const UTILITIES = new Set(
  `: [ awk base64 basename cat cd cmp column comm cut date df diff dirname du echo egrep false fgrep find git grep gzip
  head id jq ls nl od paste printenv printf ps pwd read rg sed seq sleep sort stat tac tail tar tee test tr true uname
  uniq wc which xxd yes zcat`.split(/\s+/),
);
const HOUSEKEEPING = /^(?:mkdir|rm|cp|mv|touch|chmod|ln|export|set|unset|trap|kill|wait)$/;
const CHECKERS =
  /^(?:jest|vitest|mocha|ava|pytest|tox|nox|rspec|phpunit|ctest|tsc|eslint|biome|prettier|ruff|mypy|pyright|flake8|pylint|rubocop|shellcheck|golangci-lint|unittest|clippy|vet|typecheck)$/;
/** `npm run test:unit`, `make lint`, `node --test`, `scripts/run-tests.sh`. */
const CHECKING_WORD = /^(?:--test$|(?:\w+[_-])?(?:tests?|lint|checks?|verify|build)(?:[:_.-][\w:.-]*)?$)/;
const SEARCHES = /^(?:[efpz]?grep|rg|ag)$/;
const QUESTIONS = /^(?:\[|test|which|type|hash|read|getopts|expr)$/;

/** The words of a simple command, from the name of the program that does the work. */
export function wordsOf(node: ShellNode): string[] {
  if (node.type !== "Command" || !node.name) return [];
  const words = [node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text));
  let start = 0;
  while (WRAPPERS.test(words[start] ?? "")) {
    start++;
    while (/^(?:-|\d|\w+=)/.test(words[start] ?? "")) start++;
  }
  const [name = "printenv", ...rest] = words.slice(start);
  return [lastSegment(name), ...rest];
}

function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The lists of statements directly inside a compound command, apart from the conditions of `if` and `while`. */
export function bodiesOf(node: ShellNode): (readonly Statement[])[] {
  switch (node.type) {
    case "If":
      return [node.then, ...node.elif.map((branch) => branch.then), node.else].flatMap((list) =>
        list ? [list.commands] : [],
      );
    case "Case":
      return node.items.map(({ body }) => body.commands);
    case "For":
    case "ArithmeticFor":
    case "While":
    case "Subshell":
    case "BraceGroup":
      return [node.body.commands];
    case "Redirected":
      return bodiesOf(node.command);
    default:
      return [];
  }
}

function partsOf(node: ShellNode): readonly ShellNode[] {
  if (node.type === "Pipeline" || node.type === "AndOr") return node.commands;
  return bodiesOf(node).flatMap((body) => body.map(({ command }) => command));
}

/** `a || true`: its author has said that a failure does not matter. */
function isExcused(node: ShellNode): boolean {
  if (node.type !== "AndOr" || node.operators.at(-1) !== "||") return false;
  return /^(?:true|:)$/.test(wordsOf(node.commands.at(-1) ?? node).join(" "));
}

/** A standard tool, or a compound command of nothing else. */
export function isUtility(node: ShellNode): boolean {
  if (node.type === "Command") return !node.name || UTILITIES.has(wordsOf(node)[0] ?? "");
  return isExcused(node) || partsOf(node).every(isUtility);
}

/** It runs tests, a linter or a build: it ends by itself, and its exit code is the point of running it. */
export function isChecker(node: ShellNode): boolean {
  if (node.type !== "Command") return node.type !== "While" && !isExcused(node) && partsOf(node).some(isChecker);
  if (isHousekeeping(node)) return false;
  const leading = wordsOf(node).slice(0, 3).map(lastSegment);
  return leading.some((word) => CHECKERS.test(word) || CHECKING_WORD.test(word));
}

/** A standard tool, or a command that only sets up or tidies. */
export function isHousekeeping(node: ShellNode): boolean {
  return isUtility(node) || HOUSEKEEPING.test(wordsOf(node)[0] ?? "");
}

export function onlyPrints(node: ShellNode): boolean {
  return /^(?:echo|printf)$/.test(wordsOf(node)[0] ?? "");
}

function hasFlag(words: string[], letters: string, ...long: string[]): boolean {
  const short = new RegExp(`^-[A-Za-z]*[${letters}]`);
  return words.some((word) => short.test(word) || long.some((name) => word.startsWith(`--${name}`)));
}

function isSearch([name = "", second]: string[]): boolean {
  return SEARCHES.test(name) || (name === "git" && second === "grep");
}

/** Whether it may exit before it has read all of its input. */
export function stopsEarly(node: ShellNode): boolean {
  if (node.type !== "Command") return partsOf(node).some(stopsEarly);
  const words = wordsOf(node);
  const [name = "", ...rest] = words;
  if (isSearch(words)) return hasFlag(rest, "qmlL", "quiet", "silent", "max-count") || isSilenced(node);
  if (name === "sed") return rest.some((word) => /(?:^|[\d/;{}\s])[qQ]\s*(?:$|[;}])/.test(word));
  if (name === "awk") return rest.some((word) => /\bexit\b/.test(word));
  return /^(?:head|read|cmp|dd|break)$/.test(name);
}

export function isSilenced(node: ShellNode): boolean {
  if (node.type !== "Command") return false;
  return node.redirects.some(
    (redirect) => redirect.type === "Redirect" && !redirect.descriptor && redirect.target?.value === "/dev/null",
  );
}

/** Whether its exit code answers a question, so that another code than 0 means "no" and is no failure. */
export function isCondition(node: ShellNode): boolean {
  if (node.type === "TestCommand" || node.type === "ArithmeticCommand") return true;
  if (node.type === "Pipeline") return isNegated(node) || node.commands.slice(-1).every(isCondition);
  if (node.type !== "Command") return partsOf(node).length > 0 && partsOf(node).every(isCondition);
  const words = wordsOf(node);
  const [name = "", ...rest] = words;
  if (isSearch(words)) return !hasFlag(rest, "v", "invert-match") || stopsEarly(node);
  if (name === "command") return hasFlag(rest.slice(0, 1), "vV");
  if (name === "kill") return rest[0] === "-0";
  if (name === "jq") return hasFlag(rest, "e", "exit-status");
  if (name === "cmp" || name === "diff") return hasFlag(rest, "qs", "quiet", "silent", "brief") || isSilenced(node);
  if (name === "git") return isGitQuestion(rest) || isSilenced(node);
  return QUESTIONS.test(name) || (isUtility(node) && isSilenced(node));
}

function isGitQuestion([action = "", ...rest]: string[]): boolean {
  if (action.startsWith("diff")) return rest.includes("--quiet");
  return /^(?:rev-parse|show-ref|merge-base|check-ignore|cat-file|symbolic-ref)$/.test(action);
}

export function isNegated(node: ShellNode): boolean {
  return node.type === "Pipeline" && node.prefixes.some(({ type }) => type === "Negation");
}

/** The exit code by which a program in the middle of a pipe says that it found nothing, or 0 if it has none. */
export function codeForNothingFound(node: ShellNode): number {
  if (node.type !== "Command") return isUtility(node) && endsInCondition(node) ? 1 : 0;
  if (!isSearch(wordsOf(node))) return 0;
  return node.name?.value === "xargs" ? 123 : 1;
}

function endsInCondition(node: ShellNode): boolean {
  if (node.type === "AndOr") return node.commands.some(isCondition);
  return isCondition(node) || isSearch(wordsOf(node)) || partsOf(node).slice(-1).some(endsInCondition);
}

/** `break`, `exit 1`, `found=yes`, or a group that ends so. What stands before its `&&` is being used as a condition. */
export function isBranch(node: ShellNode): boolean {
  if (node.type === "BraceGroup") return partsOf(node).slice(-1).some(isBranch);
  if (node.type !== "Command") return false;
  if (!node.name) return node.prefix.every((part) => part.type === "Assignment" && !/\$\(|`/.test(part.text));
  return /^(?:break|continue|return|exit)$/.test(node.name.value);
}
