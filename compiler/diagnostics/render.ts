import { paint, plain, type Style } from "#system/terminal.ts";
import { type Diagnostic, inLibrary, isError } from "./diagnostic.ts";

/** The most diagnostics that are shown. `--json` has them all. */
const MAX_SHOWN = 100;
/** How much of a long line is shown before and from the column. */
const BEFORE = 80;
const AFTER = 120;
const WIDE =
  /\p{Emoji_Presentation}|\ufe0f|[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;
const INVISIBLE = /^[\p{Mark}\p{Cf}]+$/u;

/** Each diagnostic with its place, a code frame and its hint. Colours are those that `stream` can show. */
export function renderDiagnostics(
  diagnostics: readonly Diagnostic[],
  { texts }: { texts: ReadonlyMap<string, string> },
  stream: NodeJS.WriteStream = process.stderr,
): string {
  const files = new Map<string, string[] | undefined>();
  // Warnings must not crowd out the error that stops the build.
  const crowded = diagnostics.length > MAX_SHOWN && diagnostics.some(isError);
  const shown = (crowded ? diagnostics.filter(isError) : diagnostics).slice(0, MAX_SHOWN);
  const blocks = shown.map((diagnostic) => {
    const { file, line } = diagnostic;
    if (!files.has(file)) files.set(file, texts.get(file)?.split("\n"));
    return render(diagnostic, files.get(file)?.[line - 1], (style, text) => paint(style, text, stream));
  });
  const hidden = diagnostics.length - shown.length;
  if (hidden > 0) blocks.push(`${hidden} more not shown. Add --json to get them all.\n`);
  return blocks.join("\n");
}

type Colour = (style: Style, text: string) => string;

function render(diagnostic: Diagnostic, source: string | undefined, colour: Colour): string {
  const { file, line, column, length, severity, code, message, hint } = diagnostic;
  const tone = severity === "error" ? "red" : "yellow";
  const label = `${colour(tone, severity)} ${colour("dim", `[${code}]`)}`;
  // A warning in the library is about the project's settings, comes with every build, and has no line to edit.
  if (severity === "warning" && inLibrary(file)) return `${label} ${indented(`${message} ${hint ?? ""}`.trim())}\n`;

  const location = colour("bold", `${plain(file).replaceAll("\n", "\\n")}:${line}:${column}`);
  const lines = [`${location} ${label} ${indented(message)}`];
  const wholeFile = line === 1 && column === 1 && length === 0;
  if (source !== undefined && source !== "" && !wholeFile) {
    const at = column - 1;
    const before = printable(at > BEFORE ? `...${source.slice(at - BEFORE, at)}` : source.slice(0, at));
    const after = printable(source.slice(at, at + AFTER)) + (source.length > at + AFTER ? "..." : "");
    const marked = printable(source.slice(at, at + Math.min(length, AFTER))).trimEnd();
    const marks = colour(tone, "^".repeat(Math.max(1, widthOf(marked))));
    lines.push(
      `  ${colour("dim", `${line} |`)} ${before}${after}`.trimEnd(),
      `  ${colour("dim", `${" ".repeat(String(line).length)} |`)} ${" ".repeat(widthOf(before))}${marks}`,
    );
  }
  if (hint !== undefined) lines.push(`  ${colour("cyan", "hint:")} ${indented(hint)}`);
  return `${lines.join("\n")}\n`;
}

/** Later lines are indented, so that no text from a file can pass for a diagnostic of its own. */
function indented(text: string): string {
  return plain(text).replaceAll("\n", "\n    ");
}

function printable(text: string): string {
  return plain(text).replaceAll("\t", "    ");
}

/** How many terminal cells the text takes. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (!INVISIBLE.test(segment)) width += WIDE.test(segment) ? 2 : 1;
  }
  return width;
}
