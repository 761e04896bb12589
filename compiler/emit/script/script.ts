import type { Project } from "../../resolve/model.ts";
import { type Code, call } from "./code.ts";
import { engineHelpers } from "./helpers.ts";

interface Definition {
  name: string;
  parameters: string;
  body(): Code;
}

/** One script as it is being put together: what its steps have turned out to need. */
export class Script {
  readonly project: Project;
  /** Whether any step of the whole script calls a `write` role. */
  readonly writes: boolean;
  readonly helpers = new Set<string>();
  readonly roles = new Set<string>();
  readonly vars = new Set<string>();
  /** Flows, gates and extensions in the order of first use. Each becomes a function, so that any can come first. */
  readonly definitions = new Map<object, Definition>();
  readonly #names = new Set<string>();

  constructor(project: Project, writes: boolean) {
    this.project = project;
    this.writes = writes;
  }

  helper(name: string): string {
    this.helpers.add(name);
    return name;
  }

  call(helper: string, ...args: Code[]): Code {
    return call(this.helper(helper), args);
  }

  /** The name of the function that gives `item`, such as `buildVerifyFlow`. */
  define(item: { name: string }, kind: "Flow" | "Gate" | "Extension", body: () => Code, parameters = ""): string {
    const known = this.definitions.get(item);
    if (known) return known.name;
    const words = item.name.replace(/[^A-Za-z\d]+(.?)/g, (_, letter: string) => letter.toUpperCase());
    const stem = `${words.replace(/[^A-Za-z\d]/g, "").replace(/^\d/, "_$&")}${kind}`;
    let name = stem;
    for (let number = 2; this.#names.has(name) || engineHelpers().has(name); number++) name = `${stem}${number}`;
    this.#names.add(name);
    this.definitions.set(item, { name, parameters, body });
    return name;
  }
}
