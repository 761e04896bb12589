/** What each host needs to take part in a run: an agent for each role, the skill, and whatever its emitter adds. */

import { HOSTS } from "#protocol/hosts.ts";
import type { Manifest, Workflow } from "#protocol/manifest.ts";
import { HOW_TO_BUILD } from "#system/get-package.ts";
import { BUNDLED_PROGRAM, RUNS_FOLDER } from "#system/project.ts";
import type { Project, Role } from "../resolve/model.ts";
import type { OutputFile } from "./files.ts";
import { type AgentText, UNLINTED, withFrontMatter } from "./hosts/emitter.ts";
import { EMITTERS } from "./hosts/index.ts";
import { subagentsOf } from "./subagents.ts";
import { render } from "./templates.ts";

/** `decide` is not among them: a decision is the person's. */
const CHAT_COMMANDS = ["start", "next", "submit", "status"];

export function emitAgents(project: Project, manifest: Manifest, scripts: Map<string, string>): OutputFile[] {
  const subagents = [...subagentsOf(project)];
  return project.settings.hosts.flatMap((host) => {
    const { agentFile, extraFiles } = EMITTERS[host];
    const files = [
      ...subagents.map(([name, role]) => agentFile(agentOf(name, role), role)),
      ...skillFiles(`${HOSTS[host].folder}/skills/opc`, manifest),
      ...(extraFiles?.(manifest, scripts) ?? []),
    ];
    return files.map((file) => ({ ...file, path: `hosts/${host}/${file.path}` }));
  });
}

function agentOf(subagent: string, { name, description, access }: Role): AgentText {
  return {
    name: subagent,
    description: `Use only for a ticket of an opc run. ${oneLine(description)}`.trim(),
    body: render("agents/role.md", { name, writes: access === "write" }),
  };
}

/**
 * The same for every host, because Cursor reads the others' folders too. What authors wrote stays out of SKILL.md,
 * where Claude Code would expand a `$1` and run a quoted command.
 */
function skillFiles(folder: string, manifest: Manifest): OutputFile[] {
  const fields = {
    name: "opc",
    description:
      "Runs one of this project's opc flows or runbooks, in which code decides what passed and what happens next. " +
      "Use when the person mentions opc or names a flow or runbook, or to go on with an opc run.",
    "argument-hint": "[flow] request",
    "allowed-tools": [
      ...CHAT_COMMANDS.map((command) => `Bash(${BUNDLED_PROGRAM} ${command} *)`),
      ...(manifest.vendor ? [] : ["Bash(opc build)", "Bash(npx --no-install opc build)"]),
      // The answer files, or every reviewer would have to ask for leave to answer.
      `Edit(${RUNS_FOLDER}/*/work/*.json)`,
    ],
  };
  const flows = Object.values(manifest.workflows).map(({ name, kind, description, inputs, textInput }) => ({
    name,
    kind,
    description: oneLine(description),
    inputs: listedInputs(inputs, textInput),
  }));
  const body = render("agents/skill.md", { opc: BUNDLED_PROGRAM, howToBuild: manifest.vendor ? "" : HOW_TO_BUILD });
  return [
    { path: `${folder}/SKILL.md`, content: unformatted(withFrontMatter(fields, body)) },
    { path: `${folder}/flows.md`, content: UNLINTED + render("agents/flows.md", { flows }) },
  ];
}

/** The skill is committed, so a project's formatter must find nothing to change in it, whatever its options. */
function unformatted(skill: string): string {
  const [head = "", body] = skill.split(UNLINTED);
  const keys = head.replace(/^(?=[\w-]+:)/gm, "# prettier-ignore\n");
  return `${keys}${UNLINTED}<!-- prettier-ignore-start -->\n\n${body}\n<!-- prettier-ignore-end -->\n`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

type ListedInput = { key: string; type: string; required: boolean; takesText: boolean; description: string };

function listedInputs(inputs: Workflow["inputs"], textInput: string | undefined): ListedInput[] {
  const required = new Set(inputs.required);
  return Object.entries(inputs.properties ?? {}).map(([key, field]) => ({
    key,
    type: oneLine(field.enum?.join(" | ") ?? field.type),
    required: required.has(key) && field.default === undefined,
    takesText: key === textInput,
    description: oneLine(field.description ?? ""),
  }));
}
