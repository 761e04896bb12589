/** The flags that say what a headless Copilot CLI agent may do. By itself it allows the commands that only read. */
import { join } from "node:path";
import { singleQuoted } from "#protocol/quoting.ts";
import { writeWhole } from "#system/files.ts";
import { artifactsEnding, type Commands, escaped, patternsOf } from "../allowed-commands.ts";
import type { CliRequest } from "../driver.ts";

/** Its own rules know a program, and a subcommand for some, but no arguments. */
const NAMED_COMMAND = /^[\w./-]+( \w[\w-]*)?$/;
/** Words that can start no other command, as they stand in JSON. */
const PLAIN_ARGUMENTS = '( [^;&|<>()$`\\"]*)?( 2>&1)?';

export async function permissionFlags(request: CliRequest, { allowed, denied }: Commands): Promise<string[]> {
  const { effect, context, log } = request;
  const rule = (command: string): string => `shell(${command}:*)`;
  const lines = allowed === "any" ? [] : allowed.map((line) => line.trim());
  const allow = [
    effect.access === "write" ? "write" : `write(${artifactsEnding(context)}/**)`,
    ...(allowed === "any" ? ["shell"] : lines.filter((line) => NAMED_COMMAND.test(line)).map(rule)),
  ];
  const withArguments = lines.filter((line) => /\s/.test(line));
  return [
    ...allow.map((text) => `--allow-tool=${text}`),
    ...denied.map((command) => `--deny-tool=${rule(command)}`),
    ...(withArguments.length > 0 ? ["--plugin-dir", await pluginThatAllows(withArguments, `${log}.plugin`)] : []),
  ];
}

/** A rule for `node test.js` would allow nothing, and one for `node` too much, so a hook of this call allows the line. */
async function pluginThatAllows(lines: string[], folder: string): Promise<string> {
  const patterns = (await patternsOf(lines)).map(({ text, open }) => {
    const command = escaped(JSON.stringify(text).slice(1, -1)) + (open ? PLAIN_ARGUMENTS : "");
    return `-e ${singleQuoted(`"toolName":"bash","toolInput":[{]"command":"${command}"`)}`;
  });
  const bash = `if grep -Eq ${patterns.join(" ")}; then echo '{"behavior":"allow"}'; fi`;
  const hooks = { permissionRequest: [{ type: "command", bash }] };
  writeWhole(join(folder, "hooks.json"), JSON.stringify({ version: 1, hooks }));
  writeWhole(join(folder, "plugin.json"), JSON.stringify({ name: "opc-call", hooks: "hooks.json" }));
  return folder;
}
