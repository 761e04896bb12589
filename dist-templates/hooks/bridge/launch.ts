/** The Workflow tool is about to start a script. */
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { HOST_PREFIX } from "#protocol/bridge.ts";
import { isRecord, parseJson } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import { Run } from "#runtime/runs/run.ts";
import { type KeptScript, newRunId, runExists } from "#runtime/runs/store.ts";
import { digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { readTextIfPresent } from "#system/files.ts";
import { checkInputs, readInputs } from "#system/inputs.ts";
import { BUNDLED_PROGRAM } from "#system/project.ts";
import type { ToolEvent } from "./event.ts";
import { readInstalled } from "./installed.ts";
import { type LaunchRecord, saveLaunch } from "./launches.ts";

const BUILT_NAME = new RegExp(`^// Built by opc .*\\s+export const meta = \\{\\s*name: "${HOST_PREFIX}([\\w-]+)"`);
const RESUME_IN_WORDS = /^\W*resume\W+(\d[\w-]+)\W*$/i;

/** The tool's input with the seal in it, or nothing for a script that is not opc's. It opens no run: the person may still refuse. */
export async function sealLaunch(root: string, event: ToolEvent): Promise<object | undefined> {
  // The journal is what a run resumes from. The tool's own cache would hand the script old news.
  const { args, resumeFromRunId: _, ...selection } = event.tool_input;
  const installed = chosenScript(root, event);
  if (!installed) return undefined;
  if (process.env.OPC_TICKET) throw refusal("An agent that works for a run cannot start another.");
  if (event.permission_mode === "plan") {
    throw refusal("A flow runs commands and may change files, so it cannot start in plan mode. Leave plan mode first.");
  }

  const { run, inputs } = await readArgs(root, installed, args);
  const launch = { run, seal: randomUUID() };
  const { workflow, source } = installed;
  saveLaunch(root, { ...launch, name: workflow.name, session: event.session_id, script: digest(source), inputs });
  return { ...selection, args: { opc: launch } };
}

function refusal(message: string): OpcError {
  return new OpcError("launch-refused", message);
}

function chosenScript(
  root: string,
  { cwd, tool_input: { name, script, scriptPath } }: ToolEvent,
): KeptScript | undefined {
  const text = typeof scriptPath === "string" ? readTextIfPresent(resolve(cwd, scriptPath)) : script;
  if (typeof text !== "string") {
    const isOurs = typeof name === "string" && name.startsWith(HOST_PREFIX);
    return isOurs ? readInstalled(root, name.slice(HOST_PREFIX.length)) : undefined;
  }
  const [, built] = BUILT_NAME.exec(text) ?? [];
  if (built === undefined) return undefined;
  const installed = readInstalled(root, built);
  if (installed?.source === text) return installed;
  throw refusal(`This is not the installed script of ${built}. Run \`opc install claude\`, then launch it by name.`);
}

async function readArgs(
  root: string,
  installed: KeptScript,
  args: unknown,
): Promise<Pick<LaunchRecord, "run" | "inputs">> {
  const { workflow, source } = installed;
  const parsed = typeof args === "string" ? parseJson(args) : args;
  const given = isRecord(parsed) ? parsed : typeof args === "string" ? args.trim() : args;
  const resumed = runToResume(root, workflow, given);
  if (resumed !== undefined) {
    const run = await Run.load(root, resumed, { source, program: BUNDLED_PROGRAM });
    if (isDrivenHeadless(run)) throw refusal(`Run ${resumed} is being run in a terminal. Let it finish there.`);
    return { run: resumed };
  }
  if (Array.isArray(given)) throw refusal("`args` must be an object of inputs, or plain words, and not a list.");
  const text = String(given ?? "") || undefined;
  const inputs = isRecord(given) ? checkInputs(workflow, given) : await readInputs(workflow, { text });
  return { run: newRunId(), inputs };
}

/** Claude Code suggests launching again with the `args` that it saw, which are the sealed ones. */
function runToResume(root: string, { inputs }: Workflow, given: unknown): string | undefined {
  if (typeof given === "string") return RESUME_IN_WORDS.exec(given)?.[1];
  if (!isRecord(given)) return undefined;
  if (isRecord(given.opc) && typeof given.opc.run === "string") return given.opc.run;
  if (typeof given.resume !== "string") return undefined;
  // A flow may have an input of that name.
  return inputs.properties?.resume && !runExists(root, given.resume) ? undefined : given.resume;
}
