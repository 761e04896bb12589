/** A place in a source file. Lines and columns count from 1. */
export interface Span {
  /** From the project root, with `/`. Library files start with `library:`, files of an npm pack with its name. */
  file: string;
  line: number;
  column: number;
  length: number;
}

export function inLibrary(file: string): boolean {
  return file.startsWith("library:");
}

export interface Located<T> {
  value: T;
  span: Span;
}

export interface Diagnostic extends Span {
  code: string;
  severity: "error" | "warning";
  message: string;
  hint?: string;
}

interface Definition<Facts> {
  code: string;
  severity: Diagnostic["severity"];
  /** What is wrong in the author's terms, then what to do. */
  describe(facts: Facts): { message: string; hint?: string };
}

export type DiagnosticKind<Facts> = ((span: Span, facts: Facts) => Diagnostic) & Omit<Definition<Facts>, "describe">;

export function defineDiagnostic<Facts>({ code, severity, describe }: Definition<Facts>): DiagnosticKind<Facts> {
  const report = ({ file, line, column, length }: Span, facts: Facts): Diagnostic => ({
    code,
    severity,
    file,
    line,
    column,
    length,
    ...describe(facts),
  });
  return Object.assign(report, { code, severity });
}

export type Report = (diagnostic: Diagnostic) => void;

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(isError);
}

/** In the order of their places. A value that an alias repeats is reported once. */
export function inOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const distinct = new Map(diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]));
  return [...distinct.values()].sort(
    (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column,
  );
}

/** The place of what concerns a file as a whole. */
export function startOf({ file }: Pick<Span, "file">): Span {
  return { file, line: 1, column: 1, length: 0 };
}
