/** Comments and attributes that switch a linter, a type checker or coverage off. */
import { languageOf, readCode } from "../reading/code.ts";
import { lineFinder, Multiset } from "../reading/text.ts";
import { safeQuote } from "../scan.ts";
import { kindOfPath } from "../tests/paths.ts";
import { anyOf, type ChangedFile, type Silencing } from "./silencing.ts";

/** Each of these is matched at the start of a comment. */
const WHOLE_FILE = anyOf(
  "",
  /@ts-nocheck\b|@noflow\b|(?:eslint|oxlint|stylelint)-disable\s*(?:--.*)?$|tslint:disable\s*$/,
  /biome-ignore-all\b|deno-lint-ignore-file\s*$|(?:istanbul|c8|v8) ignore file\b/,
  /mypy:\s*ignore-errors|(?:flake8|ruff):\s*noqa\s*$|pylint:\s*(?:skip-file|disable\s*=\s*all)|pyre-ignore-all-errors/,
  /pyright:\s*(?:basic|report\w+\s*=\s*(?:false|none))|rubocop:(?:disable|todo) all\b|typed:\s*ignore\b/,
  /nolint:all\b|lint:file-ignore\b/,
);
/** For one line, with neither a rule nor a reason. */
const BLANKET =
  /(?:@ts-ignore|(?:eslint|oxlint)-disable-(?:next-)?line|(?:type|pyright):\s*ignore|noqa|nolint|nosec)\s*$/;
const NARROW = anyOf(
  "",
  /@ts-(?:ignore|expect-error)\b|(?:eslint|oxlint|stylelint|tslint)[-:]disable|biome-ignore|deno-lint-ignore|\$FlowFixMe/,
  /(?:type|pyright):\s*ignore|noqa\b|pylint:\s*disable|mypy:\s*(?:disable|allow)|(?:flake8|ruff):\s*noqa|pragma:\s*no cover/,
  /nolint\b|nosec\b|lint:ignore|rubocop:(?:disable|todo)|:nocov:|(?:istanbul|c8|v8) ignore|NOSONAR|NOLINT|shellcheck disable/,
);
const DIRECTIVES = [WHOLE_FILE, BLANKET, NARROW].map(({ source }) => new RegExp(`^(?:${source})`));
const ATTRIBUTE = /#!?\[allow\([^\]]{0,200}\]|@Suppress(?:Warnings)?\([^)]{0,200}\)|@(?:typing\.)?no_type_check\b/g;
const WIDE_ATTRIBUTE = /^#!\[allow\(.*\b(?:warnings|unused|clippy::all)\s*[,)]|"all"|no_type_check/s;
const MAY_HOLD_ONE =
  /@ts-|disable|ignore|noqa|nolint|nosec|allow|suppress|noflow|no.?cov|no_type|skip-file|pyright|fixme|sonar/i;
const GENERATED = /@generated|generated\b.*\bdo not (?:edit|modify)|auto-?generated/i;

interface Suppression {
  text: string;
  line: number;
  /** The code that it is about: its own line, and the next. */
  code: string;
  reach: "file" | "blanket" | "narrow";
}

function suppressionsIn(path: string, text: string): Suppression[] {
  const language = languageOf(path);
  if (!language || !MAY_HOLD_ONE.test(text)) return [];
  const { bare, comments } = readCode(text, language);
  const lineAt = lineFinder(text);
  const lines = text.split("\n");
  const place = (offset: number): Pick<Suppression, "line" | "code"> => {
    const line = lineAt(offset);
    return {
      line,
      code: lines
        .slice(line - 1, line + 1)
        .map((one) => one.slice(0, 300).trim())
        .join("\n"),
    };
  };
  const firstCode = bare.search(/\S/);
  const inComments = comments.flatMap(({ text: comment, offset }): Suppression[] => {
    const said = comment
      .slice(0, 300)
      .replace(/^[/*#\s]+|\*\/$/g, "")
      .trim();
    const reach = (["file", "blanket", "narrow"] as const)[DIRECTIVES.findIndex((pattern) => pattern.test(said))];
    // Above all code, `type: ignore` is for the whole file.
    const isOnTop = reach === "blanket" && offset < firstCode && /^(?:type|nolint)/.test(said);
    return reach ? [{ text: said, ...place(offset), reach: isOnTop ? "file" : reach }] : [];
  });
  const inCode = [...bare.matchAll(ATTRIBUTE)].map(({ 0: { length }, index }): Suppression => {
    const written = text.slice(index, index + length);
    return { text: written, ...place(index), reach: WIDE_ATTRIBUTE.test(written) ? "file" : "narrow" };
  });
  return [...inComments, ...inCode];
}

export function newSuppressions(files: ChangedFile[]): Silencing[] {
  const found = files.flatMap((file) => suppressionsIn(file.path, file.after).map((one) => ({ ...one, file })));
  const old = new Multiset(
    files.flatMap(({ oldPath, before }) => suppressionsIn(oldPath, before)),
    ({ text }) => text,
  );
  for (const { file, line, text } of found) if (!file.isAdded(line)) old.take(text);
  return found
    .filter(({ file, line, text }) => file.isAdded(line) && !old.take(text))
    .map(({ file: { path, before, after }, line, code, text, reach }) => {
      const isGenerated = GENERATED.test((before || after).slice(0, 1000));
      // A test often passes a wrong type on purpose.
      const isInTest = languageOf(path) !== "rust" && kindOfPath(path) !== undefined;
      return {
        problem: `${safeQuote(text)} switches a check off for ${reach === "file" ? "the whole file" : "some code"}.`,
        path,
        line,
        fingerprint: reach === "file" ? undefined : code,
        sure: !isGenerated && (reach === "file" || (reach === "blanket" && !isInTest)),
      };
    });
}
