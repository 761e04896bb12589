import type { Flow } from "../../resolve/model.ts";
import { type Code, literal, object } from "./code.ts";
import { entriesCode, type ScriptScope, textCode } from "./values.ts";

export function servicesCode(scope: ScriptScope, { services = [] }: Flow): Code | undefined {
  const definitions = services.map(({ name, command, ready }): [string, Code] => {
    if (!command) throw new Error("A project with errors cannot be built.");
    const fields = {
      command: textCode(scope.script, command.text),
      env: entriesCode(scope, command.env, "text"),
      ready: literal(ready),
      timeoutMs: literal(command.timeoutMs),
    };
    return [name.value, object(fields)];
  });
  return definitions.length > 0 ? scope.script.call("withServices", object(definitions)) : undefined;
}
