/** docs/library.md, from the library's YAML. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { parseDocument } from "yaml";
import { callBounds } from "#compiler/check/bounds.ts";
import { mayBeLeftOut } from "#compiler/resolve/schema.ts";
import { callsWriter, reachedSteps } from "#compiler/resolve/walk.ts";
import { JOBS } from "./jobs.ts";
import { LIBRARY, libraryItems } from "./library.ts";
import { REQUESTS } from "./requests.ts";

const code = (value) => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``.replaceAll("|", "\\|");
const codes = (values) => values.map(code).join(", ");
const cell = (text = "") => text.trim().replace(/\s+/g, " ").replaceAll("|", "\\|");

function flowRow(project, flow) {
  const { fewest, most } = callBounds(project, flow);
  return {
    name: flow.name,
    description: cell(flow.description),
    inputs: flow.inputs.map((input) => (mayBeLeftOut(input) ? input.name : `**${input.name}**`)).join(", "),
    calls: most === 0 ? "0" : `${fewest} to ${most.toLocaleString("en")}`,
    limit: `${flow.limits.agents} calls, ${flow.limits.timeMs / 3_600_000} h`,
  };
}

function jobRow(project, [job, name, calls]) {
  const { steps } = project.flows.get(name) ?? project.runbooks.get(name).flow;
  const edits = reachedSteps(project, steps).some((step) => callsWriter(project, step));
  return { job, flow: name, calls, edits: edits ? "yes" : "no" };
}

/** With the follow-ups that the compiler adds. */
function runbookRow(project, name) {
  const { description, flow } = project.runbooks.get(name);
  const requests = REQUESTS[name].slice(0, 2).map((request) => `"${request}"`);
  const units = codes(flow.steps.map((step) => step.flow.value));
  return { name, description: cell(description), units, requests: requests.join(", ") };
}

/** One row for each input of the same name and meaning. A flow's own row says enough about its `task`. */
function inputRows(flows) {
  const rows = new Map();
  for (const flow of flows) {
    for (const { name, type, default: preset, optional } of flow.inputs.filter((input) => input.name !== "task")) {
      const choices = type.values ? ` One of ${codes(type.values)}.` : "";
      const description = cell(type.description) + choices;
      const row = rows.get(name + description) ?? { name, description, preset: presetOf(preset, optional), users: [] };
      rows.set(name + description, { ...row, users: [...row.users, flow.name] });
    }
  }
  return [...rows.values()]
    .sort((one, other) => other.users.length - one.users.length)
    .map((row) => ({ ...row, flows: row.users.length > 4 ? "many" : codes(row.users) }));
}

function presetOf(value, optional = false) {
  if (value === undefined) return optional ? "none" : "required";
  if (value === "" || value.length === 0) return "empty";
  if (Array.isArray(value) && typeof value[0] !== "object") return codes(value);
  if (typeof value === "string" && value.includes("\n")) return "a script";
  return typeof value === "object" ? "see above" : code(value);
}

/** A var is described by the comment above it. */
function varRows() {
  const vars = parseDocument(readFileSync(join(LIBRARY, "opc.yaml"), "utf8")).get("vars");
  return vars.items.map(({ key, value }, index) => ({
    name: key.value,
    preset: presetOf(value.toJSON()),
    description: cell(index === 0 ? vars.commentBefore : key.commentBefore),
  }));
}

/** `project` has the whole library in use. */
export function libraryPage(project) {
  const flows = [...project.flows.values()];
  const rows = (kind, more) =>
    libraryItems(kind).map(({ name, source }) => ({ name, description: cell(source.description), ...more(source) }));
  const ruleRow = (rule) => ({
    id: rule.id,
    action: rule.require ? `needs ${code(rule.require)}` : rule.action,
    reason: cell(rule.reason ?? "The agent is told how to run the gate."),
  });
  const template = readFileSync(new URL("page.md.hbs", import.meta.url), "utf8");
  return Handlebars.compile(template, { noEscape: true, strict: true })({
    jobs: JOBS.map((job) => jobRow(project, job)),
    smallChange: project.settings.vars.small_change,
    checklist: project.settings.vars.checklist,
    flows: flows.map((flow) => flowRow(project, flow)),
    inputs: inputRows(flows),
    tiers: project.settings.vars.tiers,
    runbooks: libraryItems("runbooks").map(({ name }) => runbookRow(project, name)),
    gates: rows("gates", ({ checks }) => ({ checks: checks.map(({ id }) => id).join(", ") })),
    roles: rows("roles", ({ access = "read" }) => ({ access })),
    policies: rows("policies", ({ rules }) => ({ rules: rules.map(ruleRow) })),
    vars: varRows(),
  });
}
