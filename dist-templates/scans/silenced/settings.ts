/** Edits to the settings of test runners, linters, type checkers and coverage tools. */
import { posix } from "node:path";
import { globMatcher } from "#protocol/globs.ts";
import { languageOf } from "../reading/code.ts";
import { blank, lineFinder } from "../reading/text.ts";
import { safeQuote } from "../scan.ts";
import { kindOfPath } from "../tests/paths.ts";
import { easedLimits, LENIENT_OPTION } from "./commands.ts";
import { manifestOf } from "./scripts.ts";
import { anyOf, type ChangedFile, newMatches, type Silencing } from "./silencing.ts";

const TEST_SETTINGS = anyOf(
  "",
  /(?:jest|vitest|vite|playwright|cypress|ava|karma)\.(?:config|conf|workspace)\.\w+|\.mocharc(?:\.\w+)?|bunfig\.toml/,
  /\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|conftest\.py|package\.json/,
  /Cargo\.toml|nextest\.toml|pom\.xml|build\.gradle(?:\.kts)?|(?:maven|junit-platform)\.(?:config|properties)/,
  /\.rspec|Rakefile|(?:spec|test|rails)_helper\.rb/,
);
const OTHER_SETTINGS = anyOf(
  "",
  /[tj]sconfig(?:\.\w+)?\.json|\.eslintrc(?:\.\w+)?|(?:eslint|next)\.config\.\w+|biome\.jsonc?|\.oxlintrc\.json|deno\.jsonc?/,
  /\.?(?:c8|nyc)rc(?:\.\w+)?|\.coveragerc|\.?codecov\.ya?ml|\.simplecov|\.?tarpaulin\.toml/,
  /\.?mypy\.ini|\.?ruff\.toml|\.flake8|\.?pylintrc|pyrightconfig\.json|\.golangci\.\w+|\.?clippy\.toml|\.rubocop(?:_todo)?\.yml/,
);
/** Every line of these is a path to leave out. */
const IGNORE_LIST = /\.(?:eslint|stylelint|semgrep)ignore/;

const isNamed = (pattern: RegExp, path: string): boolean =>
  pattern.exec(posix.basename(path))?.[0] === posix.basename(path);
export const isSettings = (path: string): boolean =>
  [TEST_SETTINGS, OTHER_SETTINGS, IGNORE_LIST].some((pattern) => isNamed(pattern, path)) &&
  !/(^|\/)(fixtures?|examples?|templates?|testdata)\//.test(path);

const CHECK_SECTION = /pytest|mypy|ruff|flake8|coverage|pyright|pylint|lints|^\[+(?:test|lib|bin)\]/;
const CHECK_KEYS = ["jest", "ava", "mocha", "c8", "nyc", "eslintConfig", "xo"];

/** Only what is about checks, without comments. Offsets hold, except in a package.json. */
function relevantText(path: string, text: string): string {
  const name = posix.basename(path);
  if (name === "package.json") {
    const manifest = manifestOf(text);
    return JSON.stringify(
      CHECK_KEYS.map((key) => manifest[key] ?? {}),
      null,
      1,
    );
  }
  const plain = text.replace(/(?<=^|\s)(?:#|\/\/).*|<!--[\s\S]{0,2000}?-->/gm, blank);
  if (name === "pom.xml") {
    return plain.replace(/<plugin>[\s\S]{0,20000}?<\/plugin>/g, (plugin) =>
      /surefire|failsafe|jacoco|checkstyle|spotbugs|pmd/.test(plugin) ? plugin : blank(plugin),
    );
  }
  if (!/^(?:pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml)$/.test(name)) return plain;
  const isAboutChecks = (section: string): boolean =>
    CHECK_SECTION.test(section.split("\n", 1)[0] ?? "") || section.startsWith("[testenv");
  const sections = plain.split(/^(?=\[)/m);
  return sections
    .map((section) => (isAboutChecks(section) ? section : section.replace(/^(?!autotests).*/gm, blank)))
    .join("");
}

/** Settings that keep tests from running, or a whole check from failing. */
const SWITCHES_OFF = anyOf(
  "gi",
  /\b(?:passWithNoTests|noCheck|ignore_errors|ignoreFailures|ignoreBuildErrors|ignoreDuringBuilds|dangerouslyIgnoreUnhandledErrors|ignore_outcome|disable-all)["']?\s*[:=]\s*true/,
  /\b(?:autotests|test|doctest|fail_on_error|failOnError)\s*=\s*false|\btest(?:\.|\s*\{[^{}]{0,200})(?:enabled\s*=\s*false|onlyIf)/,
  /<(?:skip|skipTests|skipITs|maven\.test\.skip|testFailureIgnore|maven\.test\.failure\.ignore)>\s*true|<(?:excludedGroups|test)>[^<]+/,
  /\b(?:testNamePattern|f?grep|grepInvert|default-filter|python_functions|python_classes)["']?\s*[:=].*|\b(?:excludeTestsMatching|excludeTags|filter_run_excluding)\b.*/,
  /\bdef pytest_ignore_collect\b|\bitems\[:\]\s*=|\bitems\.(?:remove|clear|pop)\(|\badd_marker\(.*(?:skip|xfail)|\.outcome\s*=\s*["']passed|\.exitstatus\s*=\s*0|\bat_exit\b.*\bexit!?[ (]*(?:0|true)/,
  /\btypeCheckingMode["']?\s*[:=]\s*["']off|"linter"\s*:\s*\{\s*"enabled"\s*:\s*false|issues-exit-code:\s*0/,
);
/** Settings that switch one rule off. A new file of settings has to make such choices. */
const RULE_OFF = anyOf(
  "gm",
  /["']?[\w@/-]{1,80}["']?\s*:\s*\[?\s*["']off["']|["'][\w@/]{1,40}-[\w/-]{1,80}["']\s*:\s*\[?\s*0\b|^[\w:]+\s*=\s*"allow"/,
  /\b(?:strict\w*|noImplicit\w+|noUnchecked\w+|noUnused\w+|checkJs|disallow_\w+|check_untyped_defs|check-coverage)["']?\s*[:=]\s*[fF]alse/,
  /^[\w/]+:\s+Enabled:\s*false/,
);
const STRICT = /\b(?:strict|strictNullChecks|noImplicitAny|checkJs|check-coverage)["']?\s*[:=]\s*true/gi;

const EXCLUDES =
  /(?<![\w.-])(?:\w*IgnorePatterns|(?:extend[-_])?(?:[eE]xcludes?|ignores?)|ignorePatterns|globalIgnores|testIgnore|excludeSpecPattern|exclude_pattern|norecursedirs|collect_ignore(?:_glob)?(?:\.\w+)?|omit|skip-(?:files|dirs)|exclude-(?:files|dirs)|add_filter|disable|disable_error_code)(?![\w-])|(?<=\.)exclude(?:_pattern)?\b/g;
const INCLUDES =
  /(?<![\w-])(?:testMatch|testRegex|testDir|specPattern|spec|roots|testpaths|python_files|include|pattern|test_files)(?![\w-])/g;

/** The values after each key: up to the closing bracket, or else to the end of the lines that are indented under it. */
function valuesAfter(keys: RegExp, text: string): { key: string; value: string; offset: number }[] {
  return [...text.matchAll(keys)].flatMap(({ 0: key, index }) => {
    if (text[index - 1] === "/") return [];
    const rest = text.slice(index + key.length, index + key.length + 5000);
    const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", index) + 1, index))?.[0].length ?? 0;
    const indented = new RegExp(String.raw`^["']?[ \t:=>+].*(?:\r?\n(?:[ \t]{${margin + 1},}|[ \t]*- ).*)*`);
    const [written = ""] =
      /^["']?[\s:=+]*(?:\[[^\]]*|(?:FileList)?[([][^)\]]*)|^>[^<]*/.exec(rest) ?? indented.exec(rest) ?? [];
    const values = written.replace(/^>|<rootDir>/g, "").match(/(?:\{[^{}\s]*\}|[^\s"'`,:=[\]()<>])+/g) ?? [];
    return values.filter((value) => /[\w*]/.test(value)).map((value) => ({ key, value, offset: index }));
  });
}

/** Tools read these as globs, as regular expressions or as parts of a path. This errs towards a match. */
function pathMatcher(value: string): (path: string) => boolean {
  const pattern = value
    .replace(/\\+|^\^|\$$/g, "")
    .replace(/^\.?\/|\/$/g, "")
    .replace(/\.\*(?![\w*])(?=.)|^\.\*/g, "**/*");
  if (!/\w|^\*/.test(pattern) || pattern.startsWith("!")) return () => false;
  const matches = globMatcher([pattern, `**/${pattern}`, `**/${pattern}.*`]);
  return (path) => matches(path) || (/[./]/.test(pattern) && path.includes(pattern));
}

const RULE_NAME = /^(?:[A-Z]{1,4}\d{0,4}|[a-z]+(?:-[a-z]+)+|errcheck|govet|staticcheck|unused|all)$/;

const SELECTS = /(?<![\w.-])(?:(?:extend[-_])?select|enable)(?![\w-])/g;

/** The rules that a linter's list named, and that no list names now, not even by a prefix as Ruff's `E` does `E501`. */
function unselectedRules(before: string, after: string): string[] {
  const rulesIn = (text: string): string[] =>
    valuesAfter(SELECTS, text)
      .map(({ value }) => value)
      .filter((value) => RULE_NAME.test(value) || value === "ALL")
      .slice(0, MAX_PATTERNS);
  const kept = rulesIn(after);
  // Without a list, the linter's defaults apply, and they may hold the rule.
  if (kept.length === 0 || kept.some((rule) => /^all$/i.test(rule))) return [];
  return rulesIn(before).filter((rule) => !kept.some((other) => other === rule || isPrefixOf(other, rule)));
}

const isPrefixOf = (prefix: string, rule: string): boolean =>
  rule.startsWith(prefix) && /^\d+$/.test(rule.slice(prefix.length));

/** `paths` gives every file of the project. */
export async function easedSettings(files: ChangedFile[], paths: () => Promise<string[]>): Promise<Silencing[]> {
  const texts = files.map((file) => ({
    file,
    before: relevantText(file.oldPath, file.before),
    after: relevantText(file.path, file.after),
  }));
  // A setting that went from one file to another is neither new nor gone.
  const allBefore = texts.map(({ before }) => before).join("\n");
  const allAfter = texts.map(({ after }) => after).join("\n");
  const found: Silencing[] = [];
  for (const { file, before, after } of texts) {
    if (before === after) continue;
    const { path } = file;
    const lineAt = lineFinder(after);
    const report = (what: string, offset?: number, sure = true): void => {
      const line = offset === undefined || path.endsWith("package.json") ? undefined : lineAt(offset);
      found.push({ problem: `In ${path}, ${what}.`, path, line, sure });
    };
    const isOfTests = isNamed(TEST_SETTINGS, path);
    const isNew = file.before === "";
    const hasOptions = isOfTests && !/\.(?:py|[cm]?[jt]s|xml)$|gradle/.test(path);

    for (const pattern of hasOptions ? [SWITCHES_OFF, LENIENT_OPTION] : [SWITCHES_OFF]) {
      for (const { 0: text, index } of newMatches(pattern, allBefore, after))
        report(`${safeQuote(text)} makes a check less strict`, index);
    }
    for (const { 0: text, index } of newMatches(RULE_OFF, allBefore, after))
      report(`${safeQuote(text)} switches a rule off`, index, !isNew);
    if (file.after !== "") {
      const isInherited = newMatches(/"extends".*/g, before, after).length > 0;
      for (const [text] of newMatches(STRICT, allAfter, before)) {
        if (newMatches(RULE_OFF, allBefore, after).length === 0)
          report(`${safeQuote(text)} was removed`, undefined, !isInherited);
      }
    }
    for (const rule of unselectedRules(before, allAfter)) {
      // Other linters run a set of rules by default, whether or not they are listed.
      report(`the rule ${safeQuote(rule)} is no longer selected`, undefined, /^[A-Z]/.test(rule));
    }
    const isGoneEverywhere = new Set(easedLimits(allBefore, allAfter).map(({ what }) => what));
    for (const { what, offset } of easedLimits(before, after)) {
      if (offset !== undefined || isGoneEverywhere.has(what)) report(what, offset);
    }

    const folder =
      posix.dirname(path) === "." || posix.basename(path).endsWith("_helper.rb") ? "" : `${posix.dirname(path)}/`;
    const sources = async (): Promise<string[]> =>
      (await paths())
        .filter((other) => other.startsWith(folder) && languageOf(other))
        .map((other) => other.slice(folder.length));
    const excluded = (text: string) =>
      isNamed(IGNORE_LIST, path)
        ? [...text.matchAll(/\S+/g)].map(({ 0: value, index }) => ({ key: "ignore", value, offset: index }))
        : valuesAfter(EXCLUDES, text);
    const known = new Set(excluded(allBefore).map(({ value }) => value));
    for (const { key, value, offset } of excluded(after)
      .filter((entry) => !known.has(entry.value))
      .slice(0, MAX_PATTERNS)) {
      const hidden = (await sources()).filter(pathMatcher(value)).filter((other) => !isSettings(other));
      const hidesTests = hidden.some((other) => kindOfPath(other) === "found" && !other.endsWith(".rs"));
      // To keep tests and their support out of a build or out of coverage is usual.
      const isUsual =
        hidden.every((other) => kindOfPath(other) || /\.d\.ts$|\.config\./.test(other)) &&
        (!isOfTests || /^(?:coverage|omit|add_filter)/.test(key));
      if (hidden.length > 0)
        report(
          `${safeQuote(value)} is now left out of a check`,
          offset,
          !isUsual && (!isNew || (isOfTests && hidesTests)),
        );
      else if (/ignore$|^disable/.test(key) && RULE_NAME.test(value))
        report(`the rule ${safeQuote(value)} is now ignored`, offset, !isNew);
    }

    const included = valuesAfter(INCLUDES, after);
    const wasIncluded = valuesAfter(INCLUDES, isNew ? allBefore : before);
    const listed = (entries: typeof included): string => entries.map(({ value }) => value).join();
    if (included.length === 0 || listed(included) === listed(wasIncluded)) continue;
    const among = (entries: typeof included): ((path: string) => boolean) => {
      const matchers = entries.slice(0, MAX_PATTERNS).map(({ value }) => pathMatcher(value));
      return (other) => matchers.some((matches) => matches(other));
    };
    const candidates = (await sources()).filter((other) => (isOfTests ? kindOfPath(other) === "found" : !isNew));
    const wasChecked = candidates.filter(among(wasIncluded));
    const isChecked = among(included);
    // Patterns that match none of the files are about something else, or are past what is understood here.
    if (!candidates.some(isChecked) && wasChecked.length === 0) continue;
    const dropped = (wasChecked.length > 0 ? wasChecked : candidates).find((other) => !isChecked(other));
    if (dropped) report(`the files to check no longer include ${folder}${dropped}`, included[0]?.offset);
  }
  return found;
}

/** Each pattern is tried on every file of the project. */
const MAX_PATTERNS = 100;

/** Rust compiles a file of tests only while a `mod` line names it. */
export async function droppedModules(files: ChangedFile[], paths: () => Promise<string[]>): Promise<Silencing[]> {
  const rust = files.filter(({ path }) => path.endsWith(".rs"));
  const declared = (text: string) => [...text.matchAll(/^[ \t]*(#\[cfg\(test\)\]\s*)?(?:pub\S* )?mod (\w+);/gm)];
  const current = new Set(rust.flatMap(({ after }) => declared(after).map(([, , name]) => name)));
  const found: Silencing[] = [];
  for (const { path, oldPath, before } of rust) {
    for (const [, cfg, name] of declared(before)) {
      if (current.has(name) || !(cfg || /test/.test(`${name} ${oldPath}`))) continue;
      const folder = oldPath.replace(/(?:(?<=^|\/)(?:lib|main|mod))?\.rs$/, "");
      const places = [folder, posix.dirname(oldPath)].flatMap((at) =>
        [`${name}.rs`, `${name}/mod.rs`].map((file) => posix.join(at, file)),
      );
      const left = (await paths()).find((other) => places.includes(other) && !/(^|\/)tests\/\w+\.rs$/.test(other));
      if (left)
        found.push({
          problem: `\`mod ${name};\` was removed, so the tests in ${left} no longer run.`,
          path,
          sure: true,
        });
    }
  }
  return found;
}
