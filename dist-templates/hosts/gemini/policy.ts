/** The rules for Gemini CLI's policy engine. Without them, a headless agent has no shell and cannot edit. */
import { tomlString } from "#protocol/quoting.ts";
import { artifactsEnding, type Commands, escaped, patternsOf, READING_COMMANDS } from "../allowed-commands.ts";
import type { CliRequest } from "../driver.ts";

type Rule = Record<string, string | string[] | number | boolean>;

const SHELL = "run_shell_command";
/** The lowest priority, so that a rule of the person's own that denies a call still does. */
const ALLOW = { decision: "allow", priority: 0 };
const DENY = { decision: "deny", priority: 999 };

export async function policyOf({ effect, context }: CliRequest, { allowed, denied }: Commands): Promise<string> {
  const writes = effect.access === "write";
  const artifacts = escaped(artifactsEnding(context)).replace("/", "[/\\\\]+");
  const rules: Rule[] = [
    // Headless, both are approved unasked, and leaving plan mode allows every tool.
    { toolName: ["enter_plan_mode", "exit_plan_mode"], ...DENY },
    {
      toolName: ["write_file", "replace"],
      ...(!writes && { argsPattern: `\\x00"file_path":"[^"]*${artifacts}[/\\\\]` }),
      ...ALLOW,
    },
    ...(denied.length > 0 ? [{ toolName: SHELL, commandPrefix: denied, ...DENY }] : []),
    ...(allowed === "any" ? [shellRule({}, true)] : [shellRule({ commandPrefix: READING_COMMANDS }, writes)]),
    ...(await patternsOf(allowed === "any" ? [] : allowed)).map(({ text, open }) =>
      shellRule(open ? { commandPrefix: text } : { commandRegex: escaped(JSON.stringify(text).slice(1)) }, true),
    ),
  ];
  return rules.map(tomlOf).join("\n");
}

function shellRule(commands: Rule, redirects: boolean): Rule {
  return { toolName: SHELL, ...commands, allowRedirection: redirects, allowCommandSubstitution: redirects, ...ALLOW };
}

function tomlOf(rule: Rule): string {
  const written = (value: Rule[string]): string => {
    if (Array.isArray(value)) return `[${value.map(tomlString).join(", ")}]`;
    return typeof value === "string" ? tomlString(value) : String(value);
  };
  return ["[[rule]]", ...Object.entries(rule).map(([key, value]) => `${key} = ${written(value)}`), ""].join("\n");
}
