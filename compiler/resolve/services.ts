/** A flow's `services`, and the `uses` that name them. */
import { emptyVar } from "../diagnostics/catalogue/inserts.ts";
import { badName } from "../diagnostics/catalogue/names.ts";
import type { Located } from "../diagnostics/diagnostic.ts";
import { entriesOf, get, locatedListOf, type Node, scalarOf } from "../load/node.ts";
import { commandOf } from "./commands.ts";
import { constantText } from "./constants.ts";
import type { Context } from "./context.ts";
import { OBJECT_WORDS } from "./ids.ts";
import type { Command, Flow } from "./model.ts";

export interface Service {
  name: Located<string>;
  /** Its `timeoutMs` is how long it may take to become ready. Absent after a mistake in it was reported. */
  command?: Command;
  ready?: string;
  /** Services above it that it needs. */
  uses: Located<string>[];
}

const DEFAULT_TIMEOUT_MS = 60_000;

export function servicesOf(context: Context, node: Node | undefined): Service[] {
  return entriesOf(node).map(({ key: name, value }) => {
    if (!/^[A-Za-z][\w-]*$/.test(name.value) || OBJECT_WORDS.includes(name.value)) {
      const hint = "Use letters, digits, - and _, and start with a letter.";
      context.report(badName(name.span, { name: name.value, use: "the name of a service", hint }));
    }
    const parts = context.unlessFaulty(() => commandsOf(context, name.value, value));
    return { name, uses: locatedListOf(get(value, "uses")), ...parts };
  });
}

function commandsOf(context: Context, name: string, node: Node): Pick<Service, "command" | "ready"> | undefined {
  const command = commandOf(context, node);
  if (command && "variable" in command) {
    return context.fault(
      emptyVar(command.span, { name: command.variable, lack: `the service "${name}" has no command` }),
    );
  }
  const ready = scalarOf(get(node, "ready"));
  return {
    command: command && (get(node, "timeout") ? command : { ...command, timeoutMs: DEFAULT_TIMEOUT_MS }),
    ready: (ready && constantText(context, ready).trim()) || undefined,
  };
}

/** These services and those that they need, in the order in which they start. */
export function neededServices({ services = [] }: Pick<Flow, "services">, uses: readonly Located<string>[]): string[] {
  const needed = new Set(uses.map(({ value }) => value));
  for (const service of services.toReversed()) {
    if (needed.has(service.name.value)) for (const { value } of service.uses) needed.add(value);
  }
  return services.map(({ name }) => name.value).filter((name) => needed.has(name));
}
