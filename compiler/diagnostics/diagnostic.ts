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

interface Definition<Params> {
  code: string;
  severity: Diagnostic["severity"];
  /** What is wrong in the author's terms, then what to do. */
  describe(params: Params): { message: string; hint?: string };
}

export type DiagnosticKind<Params> = ((span: Span, params: Params) => Diagnostic) &
  Omit<Definition<Params>, "describe">;

export function defineDiagnostic<Params>({ code, severity, describe }: Definition<Params>): DiagnosticKind<Params> {
  const report = ({ file, line, column, length }: Span, params: Params): Diagnostic => ({
    code,
    severity,
    file,
    line,
    column,
    length,
    ...describe(params),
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
