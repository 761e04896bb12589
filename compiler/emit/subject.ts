import { expressionsIn } from "../check/expressions/slots.ts";
import type { Flow, Project } from "../resolve/model.ts";
import { translate } from "./script/expression.ts";

/** A flow's `subject` as the source of a function of its inputs. */
export function subjectCode({ settings }: Project, { subject }: Flow): string | undefined {
  if (!subject) return undefined;
  if (subject.kind === "constant") return `() => ${JSON.stringify(String(subject.value))}`;
  const expressions = expressionsIn(subject);
  const read = expressions.map(({ source }) => translate(source).vars);
  const vars = Object.entries(settings.vars).filter(([name]) => read.some((it) => it === "all" || it.includes(name)));
  const parts = (subject.kind === "text" ? subject.parts : expressions).map((part) =>
    typeof part === "string" ? JSON.stringify(part) : translate(part.source).code,
  );
  return `(inputs, vars = ${JSON.stringify(Object.fromEntries(vars))}) => [${parts.join(", ")}].join("")`;
}
