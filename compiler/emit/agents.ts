/** What each host needs to take part in a run: an agent for each role, the skill, and the native bridge. */
import { stringify } from "yaml";
import { HOST_PREFIX, INSTALLED_WORKFLOWS, installedScript, RELAY_AGENT } from "#protocol/bridge.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import type { Manifest, Workflow } from "#protocol/manifest.ts";
import { tomlString } from "#protocol/quoting.ts";
import { claudeTools } from "#protocol/tools.ts";
import { BUNDLED_PROGRAM, RUNS_FOLDER } from "#system/project.ts";
import { readPackageFile } from "../package-files.ts";
import type { Project, Role } from "../resolve/model.ts";
import type { OutputFile } from "./files.ts";
import { render } from "./templates.ts";

interface Agent {
  name: string;
  description: string;
  body: string;
}

interface Binding {
  skillFolder: string;
  agentFile(agent: Agent, role: Role): OutputFile;
}

/**
 * No agent is marked read-only in its host: a subagent writes its own answer file, so that no other model retells
 * its findings. The script checks that a reader changed nothing.
 */
const BINDINGS: Record<HostId, Binding> = {
  claude: {
    skillFolder: ".claude/skills/opc",
    agentFile: (agent, { access, tools, model, effort, turns }) =>
      markdownAgent(".claude", agent, {
        tools: claudeTools(access, tools).join(", "),
        model: model?.claude,
        effort,
        maxTurns: turns,
      }),
  },
  cursor: {
    skillFolder: ".cursor/skills/opc",
    agentFile: (agent, { model }) => markdownAgent(".cursor", agent, { model: model?.cursor }),
  },
  codex: {
    skillFolder: ".codex/skills/opc",
    agentFile({ name, description, body }, { model, effort }) {
      const keys = {
        name,
        description,
        model: model?.codex,
        model_reasoning_effort: effort,
        developer_instructions: body,
      };
      const lines = Object.entries(keys).flatMap(([key, value]) => (value ? `${key} = ${tomlString(value)}\n` : []));
      return { path: `.codex/agents/${name}.toml`, content: lines.join("") };
    },
  },
};

/** `decide` is not among them: a decision is the person's. */
const CHAT_COMMANDS = ["start", "next", "submit", "status"];

export function emitAgents(project: Project, manifest: Manifest, scripts: Map<string, string>): OutputFile[] {
  const roles = [...project.roles.values()];
  return project.settings.hosts.flatMap((host) => {
    const { skillFolder, agentFile } = BINDINGS[host];
    const files = [
      ...roles.map((role) => agentFile(agentOf(role), role)),
      ...skillFiles(skillFolder, manifest),
      ...(HOSTS[host].runsWorkflows ? nativeFiles(HOSTS[host].hookFolder, manifest, scripts) : []),
    ];
    return files.map((file) => ({ ...file, path: `hosts/${host}/${file.path}` }));
  });
}

function agentOf({ name, description, access }: Role): Agent {
  return {
    name: `${HOST_PREFIX}${name}`,
    description: `Use only for a ticket of an opc run. ${oneLine(description)}`.trim(),
    body: render("agents/role.md", { name, writes: access === "write" }),
  };
}

function markdownAgent(folder: string, { name, description, body }: Agent, settings: object): OutputFile {
  return { path: `${folder}/agents/${name}.md`, content: withFrontMatter({ name, ...settings, description }, body) };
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
  const body = render("agents/skill.md", { opc: BUNDLED_PROGRAM });
  return [
    { path: `${folder}/SKILL.md`, content: withFrontMatter(fields, body) },
    { path: `${folder}/flows.md`, content: render("agents/flows.md", { flows }) },
  ];
}

function nativeFiles(hookFolder: string, manifest: Manifest, scripts: Map<string, string>): OutputFile[] {
  const relay = {
    name: RELAY_AGENT,
    description: "Used by opc's workflows to reach its runtime. Of no use for anything else.",
    body: render("agents/relay.md", {}),
  };
  const settings = { format: manifest.format, workflows: Object.values(manifest.workflows) };
  return [
    ...Array.from(scripts, ([name, content]) => ({ path: installedScript(name), content })),
    markdownAgent(".claude", relay, { tools: "StructuredOutput", model: "haiku" }),
    { path: INSTALLED_WORKFLOWS, content: `${JSON.stringify(settings)}\n` },
    { path: `${hookFolder}/bridge.sh`, content: render("agents/bridge.sh", {}), executable: true },
    { path: `${hookFolder}/opc.mjs`, content: readPackageFile("dist/runtime/opc.mjs") },
  ];
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Hosts find the end of front matter by searching for three hyphens, so no value may hold them as they are. */
function withFrontMatter(fields: object, body: string): string {
  const yaml = stringify(fields, { lineWidth: 0, defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN" });
  return `---\n${yaml.replace(/(?<=--)-/g, "\\x2d")}---\n\n${body}`;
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
