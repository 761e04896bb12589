/** Prints a Workflow script: its `meta`, the flow's own steps, what they refer to, and then the helpers they use. */

import { HOST_PREFIX } from "#protocol/bridge.ts";
import { SCRIPT_FORMAT } from "#protocol/limits.ts";
import type { Workflow } from "#protocol/manifest.ts";
import type { Flow, Project, Role } from "../../resolve/model.ts";
import { reachedSteps } from "../../resolve/walk.ts";
import { type Code, escapeInvisible, literal, object, print, wrap } from "./code.ts";
import { helperCode } from "./helpers.ts";
import { Script } from "./script.ts";
import { defineFlow } from "./steps.ts";
import { textCode } from "./values.ts";

type ScriptInfo = Pick<Workflow, "kind" | "description" | "writes" | "textInput">;

/** The script's text, and the roles that it can call. */
export function emitScript(project: Project, flow: Flow, info: ScriptInfo): { source: string; roles: string[] } {
  const script = new Script(project, info.writes);
  const statement = (before: string, code: Code, indent = ""): string =>
    indent + print(wrap(before, code, ";"), indent);

  const notice = `// Built by opc from ${escapeInvisible(flow.span.file)}. Do not edit: \`opc build\` writes it anew.`;
  const parts = [`${notice}\n${statement("export const meta = ", literal(metaOf(project, flow, info)))}`];
  const main = defineFlow(script, flow);
  // Printing one definition can add others, and a Map's iterator goes on to them.
  for (const { name, parameters, body } of script.definitions.values()) {
    parts.push(`function ${name}(${parameters}) {\n${statement("return ", body(), "  ")}\n}`);
  }

  const roles = [...script.roles].sort();
  const vars = Object.entries(project.settings.vars).filter(([name]) => script.vars.has(name));
  if (vars.length > 0) parts.push(statement("const vars = ", literal(Object.fromEntries(vars))));
  const table = roles.map((name): [string, Code] => [name, roleCode(script, project.roles.get(name) as Role)]);
  parts.push(statement("const ROLES = ", object(table)));

  const mandatory = project.settings.mandatory.map(({ value }) => value).filter((name) => script.roles.has(name));
  const program = object({
    flow: main,
    roles: "ROLES",
    mandatory: mandatory.length > 0 ? literal(mandatory) : undefined,
    request: literal(info.textInput),
  });
  // A gate is run by opc alone, so its script needs nothing for the Workflow tool.
  const start = info.kind === "gate" ? script.call("runProgram", program, "opc") : script.call("runAnywhere", program);

  const divider = "// ---- opc's engine: the parts that these steps use ----";
  parts.push(divider, ...helperCode(script.helpers), statement("return await ", start));
  return { source: `${parts.join("\n\n")}\n`, roles };
}

function metaOf(project: Project, flow: Flow, { kind, description }: ScriptInfo): object {
  const phases = new Set(reachedSteps(project, flow.steps).flatMap(({ phase }) => phase ?? []));
  return {
    name: HOST_PREFIX + flow.name,
    description: description || `Runs the ${kind} "${flow.name}".`,
    phases: phases.size > 0 ? [...phases].map((title) => ({ title })) : undefined,
    format: SCRIPT_FORMAT,
  };
}

function roleCode(script: Script, { access, instructions, avoid }: Role): Code {
  return object({
    access: literal(access),
    instructions: textCode(script, instructions),
    avoid: avoid.length > 0 ? literal(avoid) : undefined,
  });
}
