import { readdirSync } from "node:fs";
import { jsonFile } from "#protocol/json.ts";
import { MAX_SCRIPT_BYTES } from "#protocol/limits.ts";
import { MANIFEST_FORMAT, type Manifest } from "#protocol/manifest.ts";
import { scriptTooLarge } from "../diagnostics/catalogue/output.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { packagePath, readPackageFile } from "../package-files.ts";
import type { Project } from "../resolve/model.ts";
import { emitAgents } from "./agents.ts";
import type { OutputFile } from "./files.ts";
import { withGitIgnores } from "./git-ignores.ts";
import { emitHooks } from "./hooks/index.ts";
import { render } from "./templates.ts";
import { emitGate, emitWorkflow } from "./workflows.ts";

/** Everything in `.opc/dist/` and all that is installed, for a project that has no errors. */
export function emit(project: Project): { files: OutputFile[]; manifest: Manifest; diagnostics: Diagnostic[] } {
  const runbooks = [...project.runbooks.values()];
  const workflows = [
    ...[...project.flows.values()].map((flow) => emitWorkflow(project, flow, "flow", flow.description)),
    ...runbooks.map(({ flow, description, title }) => emitWorkflow(project, flow, "runbook", description || title)),
  ];
  const gates = [...project.gates.values()].map((gate) => emitGate(project, gate));
  const manifest: Manifest = {
    format: MANIFEST_FORMAT,
    hosts: project.settings.hosts,
    vendor: project.settings.vendor,
    fallback: project.settings.fallback,
    fleet: project.settings.fleet,
    workflows: Object.fromEntries(workflows.map(({ workflow }) => [workflow.name, workflow])),
    gates: Object.fromEntries(gates.map(({ workflow }) => [workflow.name, workflow])),
    runbooks: runbooks.map(({ name, title, match, tags, priority }) => ({
      name,
      title,
      match: match.map(({ value }) => value),
      tags,
      priority,
    })),
    rules: project.rules.map(({ rule }) => rule),
  };

  const files: OutputFile[] = [
    ...[...workflows, ...gates].map(({ workflow, source }) => ({ path: workflow.script, content: source })),
    { path: "manifest.json", content: jsonFile(manifest) },
    { path: "opc.mjs", content: readPackageFile("dist/runtime/opc.mjs") },
    { path: ".gitattributes", content: render("gitattributes", {}) },
    ...editorSchemas(),
    ...emitHooks(manifest),
    ...emitAgents(project, manifest, new Map(workflows.map(({ workflow, source }) => [workflow.name, source]))),
  ];
  const diagnostics = [...workflows, ...gates].flatMap(({ flow, source }) => {
    const bytes = Buffer.byteLength(source);
    return bytes > MAX_SCRIPT_BYTES ? [scriptTooLarge(flow.span, { name: flow.name, bytes })] : [];
  });
  return { files: withGitIgnores(files, manifest.hosts, manifest.vendor), manifest, diagnostics };
}

function editorSchemas(): OutputFile[] {
  const paths = readdirSync(packagePath("schemas")).map((name) => `schemas/${name}`);
  return paths.sort().map((path) => ({ path, content: readPackageFile(path) }));
}
