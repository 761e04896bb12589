/** Has TypeScript check every expression of a project, in one program. Of the phases, only this folder loads it. */
import { Project as TypeScriptProject, ts } from "ts-morph";
import { maybeUndefined } from "../../../diagnostics/catalogue/expressions.ts";
import { type Diagnostic, inLibrary } from "../../../diagnostics/diagnostic.ts";
import type { Expression, Project } from "../../../resolve/model.ts";
import { explainErrors } from "./explain.ts";
import { type Bound, type Unit, writeProgram } from "./program.ts";
import { isShippedAsSound } from "./shipped.ts";
import { findTrap } from "./traps.ts";
import { Typed } from "./typed.ts";

/** Which expressions the last check found sound, each with all the types that it rested on. */
export interface Memory {
  sound: Set<string>;
}

/** TypeScript sees only the expressions that are not known to be sound, and what those use. */
export function checkTypes(project: Project, sites: Bound[], memory?: Memory): Diagnostic[] {
  const { declarations, units } = writeProgram(project, sites);
  const keyOf = ({ name, demand, expression }: Unit): string | undefined => {
    const hash = declarations.hashOf(name);
    return hash && `${hash} ${demand.kind} ${expression.source}`;
  };
  const isKnown = (unit: Unit): boolean | undefined =>
    memory?.sound.has(keyOf(unit) ?? "") ||
    (inLibrary(unit.expression.span.file) && isShippedAsSound(keyOf(unit) ?? ""));
  const needed = declarations.neededBy(units.flatMap((unit) => (isKnown(unit) ? [] : unit.name)));
  const { file, program } = programOf(declarations.program(needed));
  const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  const functions = file.statements.filter(ts.isFunctionDeclaration);
  const errorsOf = groupByFunction(errors, functions);

  const sound = new Set<Expression>();
  const byName = new Map(functions.map((declaration) => [declaration.name?.text, declaration]));
  const problems = units.flatMap((unit) => {
    if (!needed.has(unit.name)) {
      sound.add(unit.expression);
      return [];
    }
    const declaration = byName.get(unit.name);
    if (!declaration) throw new Error(`TypeScript could not read the expression ${unit.expression.source}`);
    const typed = new Typed(unit, declaration, program.getTypeChecker());
    const problem = explainErrors(typed, errorsOf.get(declaration) ?? []) ?? findTrap(typed);
    if (!problem) sound.add(unit.expression);
    // A faulty `if` has had its message, and may well have been meant to rule this out.
    const excused =
      problem?.code === maybeUndefined.code && !unit.scope.guards.every((guard) => sound.has(guard.expression));
    return problem && !excused ? problem : [];
  });
  if (memory) memory.sound = new Set(units.flatMap((unit) => (sound.has(unit.expression) && keyOf(unit)) || []));
  return problems;
}

export function programOf(text: string): { file: ts.SourceFile; program: ts.Program } {
  const typescript = new TypeScriptProject({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    skipFileDependencyResolution: true,
    compilerOptions: {
      noLib: true,
      types: [],
      strict: true,
      noUncheckedIndexedAccess: true,
      target: ts.ScriptTarget.ES2023,
    },
  });
  const file = typescript.createSourceFile("expressions.ts", text).compilerNode;
  return { file, program: typescript.getProgram().compilerObject };
}

/** An error in an alias is one of circularity, and shows in a function too. */
function groupByFunction(errors: ts.Diagnostic[], functions: ts.Node[]): Map<ts.Node, ts.Diagnostic[]> {
  const groups = new Map<ts.Node, ts.Diagnostic[]>();
  let index = 0;
  for (const error of errors.sort((one, other) => (one.start ?? 0) - (other.start ?? 0))) {
    const start = error.start ?? 0;
    while ((functions[index]?.end ?? Infinity) <= start) index += 1;
    const owner = functions[index];
    if (owner && start >= owner.pos) groups.set(owner, [...(groups.get(owner) ?? []), error]);
  }
  return groups;
}
