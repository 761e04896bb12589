/** Keeps an editor's diagnostics current. */
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { isError } from "../diagnostics/diagnostic.ts";
import { diagnose, type Problem } from "./diagnostics.ts";
import type { EditedProject } from "./edited-project.ts";
import { realPath } from "./files.ts";
import type { TextFile } from "./text-file.ts";
import type { Workspace } from "./workspace.ts";

/** Long enough for the keystrokes that came in during a check to be read before the next one. */
const PAUSE_MS = 10;

export interface Client {
  publish(file: Pick<TextFile, "uri" | "version">, diagnostics: Diagnostic[]): void;
  fail(error: unknown): void;
}

export class Publisher {
  readonly #workspace: Workspace;
  readonly #client: Client;
  readonly #problems = new Map<EditedProject, Problem[]>();
  /** The paths that have changed since the last check, and whether each asks for a thorough one. */
  readonly #changed = new Map<string, boolean>();
  /** What the editor shows, by URI, as JSON. */
  #shown = new Map<string, string>();
  /** The texts that the editor has had diagnostics for. Sending the same again would close its menu of fixes. */
  readonly #answered = new WeakSet<TextFile>();
  #timer: NodeJS.Timeout | undefined;
  #checking: Promise<void> = Promise.resolve();

  constructor(workspace: Workspace, client: Client) {
    this.#workspace = workspace;
    this.#client = client;
  }

  noteChange(path: string, thorough: boolean): void {
    this.#changed.set(path, thorough || this.#changed.get(path) === true);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#catchUp(), PAUSE_MS);
  }

  /** Those that the file has as it now is. */
  async problemsOf(file: TextFile): Promise<Problem[]> {
    await this.#catchUp();
    return (this.#byFile().get(realPath(file.path)) ?? []).filter(({ shownIn }) => !shownIn);
  }

  #catchUp(): Promise<void> {
    clearTimeout(this.#timer);
    this.#checking = this.#checking.then(() => this.#check()).catch((error) => this.#client.fail(error));
    return this.#checking;
  }

  async #check(): Promise<void> {
    const changed = [...this.#changed];
    this.#changed.clear();
    const projects = new Map<EditedProject, boolean>();
    const edited = new Set<string>();
    for (const [path, thorough] of changed) {
      // A file that has been deleted belongs to no project, but one may still show its problems, or miss it.
      const showing = [...this.#problems].filter(([, problems]) => thorough && problems.length > 0);
      const owners = this.#workspace.projectsOf(path);
      if (owners.length > 0) edited.add(realPath(path));
      for (const project of [...owners, ...showing.map(([each]) => each)]) {
        projects.set(project, (thorough && owners.includes(project)) || projects.get(project) === true);
      }
    }
    for (const [project, thorough] of projects) this.#problems.set(project, await diagnose(project, thorough));
    if (projects.size === 0) return;
    // Text that changed meanwhile has other positions, and its own check is on the way.
    for (const path of this.#changed.keys()) edited.delete(realPath(path));
    this.#publish(edited);
  }

  /** A new text always hears back. The others do when there is news. */
  #publish(edited: Set<string>): void {
    const byFile = this.#byFile();
    const shown = new Map<string, string>();
    for (const path of new Set([...byFile.keys(), ...edited])) {
      const problems = byFile.get(path) ?? [];
      const file = this.#workspace.files.at(problems[0]?.shownIn ?? problems[0]?.path ?? path);
      const diagnostics = problems.map((problem) =>
        protocolDiagnostic(problem, this.#workspace.files.at(problem.path)),
      );
      const json = JSON.stringify(diagnostics);
      const isNew = edited.has(path) && !this.#answered.has(file);
      if (isNew) this.#answered.add(file);
      if (isNew || (this.#shown.get(file.uri) ?? "[]") !== json) this.#client.publish(file, diagnostics);
      this.#shown.delete(file.uri);
      if (diagnostics.length > 0) shown.set(file.uri, json);
    }
    for (const uri of this.#shown.keys()) this.#client.publish({ uri, version: undefined }, []);
    this.#shown = shown;
  }

  /** By real path. Projects that share a pack say much the same of it. */
  #byFile(): Map<string, Problem[]> {
    const byFile = new Map<string, Problem[]>();
    const seen = new Set<string>();
    for (const problem of [...this.#problems.values()].flat()) {
      const path = realPath(problem.shownIn ?? problem.path);
      const { line, column, message } = problem.diagnostic;
      const key = JSON.stringify([path, line, column, message]);
      if (seen.has(key)) continue;
      seen.add(key);
      byFile.get(path)?.push(problem) ?? byFile.set(path, [problem]);
    }
    return byFile;
  }
}

/** `file` is the one that the problem stands in. */
export function protocolDiagnostic({ diagnostic, shownIn }: Problem, file: TextFile): Diagnostic {
  const { code, message, hint } = diagnostic;
  const { start, end } = file.extentOf(diagnostic);
  // One about a whole step is marked on its first line, and not all over what is being typed.
  const [firstLine = ""] = file.text.slice(start, end).split("\n", 1);
  const range = file.rangeOf({ start, end: start + firstLine.length });
  const top = { line: 0, character: 0 };
  return {
    range: shownIn ? { start: top, end: top } : range,
    severity: isError(diagnostic) ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: "opc",
    code,
    message: hint ? `${message}\n${hint}` : message,
    relatedInformation: shownIn ? [{ location: { uri: file.uri, range }, message: "In the library" }] : undefined,
  };
}
