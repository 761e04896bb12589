/** Whether an edit to a shell command lets it pass where it would have failed. */
import { safeQuote } from "../scan.ts";
import { anyOf, newMatches } from "./silencing.ts";

const TOOLS = {
  tests:
    /\b(?:jest|vitest|mocha|ava|tape?|jasmine|karma|uvu|pytest|py\.test|unittest|tox|nox|rspec|gotestsum|ginkgo|nextest|phpunit|ctest|cypress)\b|\b(?:go|cargo|bun|deno|playwright|rake|rails|dotnet|mix|swift|ng|react-scripts|manage\.py|mvnw?|gradlew?)\b[^;&|\n]{0,80}\b(?:test|spec|verify|check)\b|\s--test(?![\w-])/,
  linter:
    /\b(?:eslint|biome|oxlint|xo|standard|tslint|ruff|flake8|pylint|clippy|golangci-lint|go vet|rubocop|next lint)\b/,
  "type checker": /\b(?:tsc|tsgo|vue-tsc|svelte-check|mypy|pyright|ty check|srb|flow)\b/,
};
/** These run the checks that other files define. */
const DELEGATES =
  /\b(?:turbo|nx|lerna|make|just|wireit)\b|\s(?:-r|--recursive|--workspaces|-ws|--filter|workspaces)(?![\w-])/;
const DOES_NOTHING = /^\s*[@-]*(?:echo\b.*|printf\b.*|true|:|exit 0|#.*)?\s*$/;

const IGNORES_FAILURE = anyOf(
  "gm",
  /\|\|\s*(?:true\b|:(?!\S)|exit 0\b|echo\b(?!.*\bexit [1-9]))|;\s*(?:true|:|echo\b.*)\s*$|\|\s*(?:cat|tee|tail|head)\b|(?<![&>])&[ \t]*$/,
  /^\s*@?-(?=[a-z$@.])/,
);
const STOPS_EARLY = /\bset \+e\b|(?:^|;|&&)[ \t]?exit 0\b|^\.IGNORE\b|^(?:process|sys)\.exit\(0\)/gm;

/** Options by which a tool runs less, or passes anyway. */
export const LENIENT_OPTION = anyOf(
  "g",
  /(?<![\w-])--(?:pass-?with-?no-?tests|passWithNoTests|exit-zero|no-run|collect-only|co|dry-run|listTests|noCheck|onlyChanged|test-only|update-?[sS]napshots?|lib|no-strict|issues-exit-code[= ]0|strict false)(?![\w-])/,
  /(?<![\w-])(?:--(?:testPathIgnorePatterns|testPathPatterns?|testNamePattern|test-(?:name|skip)-pattern|deselect|ignore(?:-glob|-pattern)?|(?:extend-)?exclude(?:-pattern)?|f?grep(?:-invert)?|skip|tests?|tag|example|pattern|name|cap-lints)|-(?:k|t|g|A|run|skip)|(?<!python[\d.]{0,5} |run |\) )-m)[= ]+(?!-)(?:"[^"\n]*"|'[^'\n]*'|[^\s"',]+)/,
  /(?<![\w-])(?:-short\b|-x (?:test|check)\b|-D(?:skipTests|skipITs|maven\.test\.(?:skip|failure\.ignore)|test=\S+))/,
);

/** Limits, as options and as settings. With the first kind a higher number is stricter. */
const MINIMUM =
  /(?<![a-z])(lines?|branch(?:es)?|functions|statements|fail[-_]under(?:-lines)?|minimum(?:_coverage)?|min[-_]coverage|threshold|at[-_]?least)["']?[\s:=>]+["']?(\d[\d.]*)/gi;
const MAXIMUM = /(?<![a-z])(max[-_]?(?:warnings|complexity|allowed[-_]?violations))["']?[\s:=>]+["']?(\d[\d.]*)/gi;

/** Each limit that is less strict than it was, or gone, with its offset in `after`. */
export function easedLimits(before: string, after: string): { what: string; offset?: number }[] {
  return [MINIMUM, MAXIMUM].flatMap((pattern) => {
    const sign = pattern === MINIMUM ? 1 : -1;
    const limitsIn = (text: string) =>
      [...text.matchAll(pattern)]
        .map(({ 1: name = "", 2: value, index }) => ({ name: name.replaceAll("_", "-"), value: Number(value), index }))
        .sort((a, b) => sign * (a.value - b.value));
    const current = limitsIn(after);
    return limitsIn(before).flatMap(({ name, value }) => {
      const [now] = current.splice(current.findIndex((limit) => limit.name === name) >>> 0, 1);
      if (!now) return value === 0 && sign === 1 ? [] : [{ what: `the limit \`${name}\` of ${value} was removed` }];
      if (sign * now.value >= sign * value) return [];
      return [{ what: `the limit \`${name}\` went from ${value} to ${now.value}`, offset: now.index }];
    });
  });
}

const stepsOf = (script: string): string[] => script.split(/&&|\|\||[;\n]/).filter((step) => !DOES_NOTHING.test(step));
const isCheck = (text: string): boolean => Object.values(TOOLS).some((tool) => tool.test(text));

/** The files and folders that the test runner is given. */
function testPaths(script: string): string[] {
  return stepsOf(script).flatMap((step) => {
    const tool = TOOLS.tests.exec(step);
    const words = tool ? step.slice(tool.index + tool[0].length).split(/\s+/) : [];
    const isValue = (index: number): boolean =>
      /^(?:-[a-z]|--(?:config|require|import|loader|reporter|project|\w+-\w+))$/.test(words[index - 1] ?? "");
    return words.filter((word, index) => /^[^-$>].*(?:[/*]|\.\w+["']?$|::)/.test(word) && !isValue(index));
  });
}

/** How the edit silences the script, in words, if it plainly does. */
export function silencingOf(before: string, after: string): string | undefined {
  const old = stepsOf(before).join("\n");
  const current = stepsOf(after).join("\n");
  if (old === "") return undefined;
  if (current === "") return "it runs nothing now";
  const checksIn = (script: string): string =>
    script
      .split("\n")
      .filter((line) => !/^\s*#/.test(line) && (isCheck(line) || !isCheck(script)))
      .join("\n");
  const [ignoring] = [
    ...newMatches(IGNORES_FAILURE, checksIn(before), checksIn(after)),
    ...newMatches(STOPS_EARLY, before, after),
  ];
  if (ignoring) return `${safeQuote(ignoring[0])} hides a failure`;
  if (/^\s*set -\w*e/m.test(before) && !/^\s*set -\w*e|errexit/m.test(after)) return "it goes on after a failure";
  const dropped = Object.entries(TOOLS).find(([, tool]) => tool.test(old) && !tool.test(current));
  if (dropped && !DELEGATES.test(current)) return `it no longer runs the ${dropped[0]}`;

  const checking = (steps: string): string => stepsOf(steps).filter(isCheck).join("\n");
  const [option] = newMatches(LENIENT_OPTION, old, checking(current));
  if (option && isCheck(old)) return `${safeQuote(option[0])} makes it check less`;
  const [limit] = easedLimits(old, current);
  if (limit) return limit.what;
  const oldPaths = testPaths(before);
  const paths = testPaths(after);
  const isWide = (path: string): boolean => /\*|^\.\/\.\.\.$/.test(path);
  const isNarrowed =
    oldPaths.length === 0 || oldPaths.some(isWide) ? !paths.some(isWide) : paths.length < oldPaths.length;
  const isNew = paths.join() !== oldPaths.join() && paths.length > 0 && TOOLS.tests.test(old);
  return isNew && isNarrowed ? `it runs only ${safeQuote(paths.join(" "))}` : undefined;
}
