/** Claude Code's files. Cursor and Copilot CLI run the hooks in its settings too. */
import { hookCommand, scriptCommand } from "#hosts/claude/hooks.ts";
import { INSTALLED_WORKFLOWS, installedScript, RELAY_AGENT } from "#protocol/bridge.ts";
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS } from "#protocol/hosts.ts";
import type { Manifest } from "#protocol/manifest.ts";
import { claudeTools } from "#protocol/tools.ts";
import { digest } from "#system/digest.ts";
import { readPackageFile } from "../../package-files.ts";
import type { OutputFile } from "../files.ts";
import { shellScript } from "../hooks/shell-script.ts";
import { render } from "../templates.ts";
import { entriesByEvent, failsClosed, HOOK_TIMEOUT_SECONDS, type HostEmitter, markdownAgent } from "./emitter.ts";

const { id, folder, hookFolder, hookEvents } = HOSTS.claude;

/** The bridge runs a flow's commands, each of which has a timeout of its own. */
const BRIDGE_TIMEOUT_SECONDS = 86_400;

const bridgeCommand = scriptCommand("bridge");

/** Lets a chat's agents into the project's copies, which lie outside its working directory. */
const copyAccess = {
  matcher: "Read|Glob|Grep|Edit|Write|NotebookEdit",
  hooks: [{ type: "command", command: bridgeCommand, timeout: HOOK_TIMEOUT_SECONDS }],
};

/** Only this event says why an agent of a native run failed. */
const apiErrors = { hooks: [{ type: "command", command: bridgeCommand, timeout: HOOK_TIMEOUT_SECONDS }] };

function hookGroups(event: HookEvent): object[] {
  const handler = {
    type: "command",
    command: hookCommand(event),
    timeout: HOOK_TIMEOUT_SECONDS,
    ...(failsClosed(event) && { onFailure: "block" }),
  };
  if (event !== "guard") return [{ hooks: [handler] }];
  const bridge = { type: "command", command: bridgeCommand, timeout: BRIDGE_TIMEOUT_SECONDS };
  return [{ hooks: [handler] }, { matcher: "Workflow|StructuredOutput", hooks: [bridge] }];
}

/** What the Workflow tool needs to run a flow natively: the scripts, the relay agent and the bridge. */
function nativeFiles(manifest: Manifest, scripts: Map<string, string>): OutputFile[] {
  const relay = {
    name: RELAY_AGENT,
    description: "Used by opc's workflows to reach its runtime. Of no use for anything else.",
    body: render("agents/relay.md", {}),
  };
  const settings = {
    format: manifest.format,
    runtime: digest(readPackageFile("dist/runtime/opc.mjs")),
    workflows: Object.values(manifest.workflows),
  };
  return [
    ...Array.from(scripts, ([name, content]) => ({ path: installedScript(name), content })),
    markdownAgent(folder, relay, { tools: "StructuredOutput", model: "haiku" }),
    { path: INSTALLED_WORKFLOWS, content: `${JSON.stringify(settings)}\n` },
    { path: `${hookFolder}/bridge.sh`, content: shellScript("agents/bridge.sh", {}), executable: true },
  ];
}

export const claude: HostEmitter = {
  hookCommand,
  bridgeCommand,
  hookSettings: (events) => ({
    hooks: {
      ...entriesByEvent(events, hookEvents, hookGroups),
      PermissionRequest: [copyAccess],
      StopFailure: [apiErrors],
    },
  }),
  agentFile: (agent, { access, tools, model, effort, turns }) =>
    markdownAgent(folder, agent, {
      tools: claudeTools(access, tools).join(", "),
      model: model?.[id],
      effort,
      maxTurns: turns,
    }),
  extraFiles: nativeFiles,
};
