/** The settings of one headless call. By itself OpenCode allows every command and edit. */
import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import { isRecord, parseJson } from "#protocol/json.ts";
import { writeWhole } from "#system/files.ts";
import { artifactsEnding, type Commands, patternsOf, READING_COMMANDS } from "../allowed-commands.ts";
import type { CliRequest } from "../driver.ts";

export const AGENT = "opc";

/** A plugin that prints what OpenCode's own output leaves out: the model, and that it is waiting to try again. */
const REPORTER = `const print = (event) => void process.stdout.write(JSON.stringify(event) + "\\n");
export const OpcReporter = async () => ({
  "chat.message": async (_, { message }) => print({ type: "model", ...message.model }),
  event: async ({ event }) => event.properties?.status?.type === "retry" && print(event.properties.status),
});
`;

/** The value of OPENCODE_CONFIG_CONTENT, which goes over the person's own settings. */
export async function configOf(request: CliRequest, commands: Commands): Promise<string> {
  const reporter = `${request.log}.reporter.js`;
  writeWhole(reporter, REPORTER);
  const inherited = parseJson(process.env.OPENCODE_CONFIG_CONTENT ?? "");
  const config = {
    ...(isRecord(inherited) && inherited),
    plugin: [pathToFileURL(reporter).href],
    // Nobody is there to ask, and a call that is rejected would otherwise end the turn with no answer.
    experimental: { continue_loop_on_deny: true },
    agent: { [AGENT]: { mode: "primary", permission: await permissions(request, commands) } },
  };
  // OpenCode would put a variable or a file in the place of these.
  return JSON.stringify(config).replace(/\{(?=env:|file:)/g, "\\u007b");
}

/** The last pattern that matches counts. What these leave open follows the person's own settings. */
async function permissions({ effect, context }: CliRequest, { allowed, denied }: Commands): Promise<object> {
  const each = async (lines: string[], action: string): Promise<Record<string, string>> =>
    Object.fromEntries((await patternsOf(lines)).map(({ text, open }) => [open ? `${text} *` : text, action]));
  const reads = effect.access === "read";
  const listed = allowed !== "any" && {
    "*": "deny",
    ...(await each(READING_COMMANDS, "allow")),
    ...(reads && { "* >*": "deny" }),
    ...(await each(allowed, "allow")),
  };
  return {
    bash: { ...listed, ...(await each(denied, "deny")) },
    ...(reads && { edit: { "*": "deny", [`*${artifactsEnding(context)}/*`]: "allow" } }),
    external_directory: { [`${context.folder}${sep}*`]: "allow" },
    // A subagent would not be bound by these rules.
    task: "deny",
    webfetch: "deny",
  };
}
