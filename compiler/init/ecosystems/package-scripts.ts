/** The scripts of a package.json and of its workspace's members, and what each really runs. */
import picomatch from "picomatch";
import { parseJson } from "#protocol/json.ts";
import { type Folder, recordAt, valueAt } from "../folder.ts";

type Table = Map<string, string>;

const CALLS_SCRIPTS = /\b(npm|pnpm|yarn|bun|node --run|npm-run-all2?|run-[sp]|concurrently|turbo|lerna|nx)\b/;
const CALLS_MEMBERS = /\b(turbo|lerna|nx|workspaces?)\b|\s(-r|-F|-C|-w|--recursive|--filter|--prefix|--cwd)\b/;

function tableOf(folder: Folder, file: string): Table {
  const scripts = Object.entries(recordAt(parseJson(folder.read(file)), "scripts"));
  return new Map(scripts.flatMap(([name, script]) => (typeof script === "string" ? [[name, script]] : [])));
}

function membersOf(folder: Folder): Table[] {
  const { workspaces } = folder.json("package.json");
  const pnpm = folder.yaml("pnpm-workspace.yaml");
  const listed = valueAt(pnpm, "packages") ?? valueAt(workspaces, "packages") ?? workspaces;
  const globs = (Array.isArray(listed) ? listed : []).map((glob) => `${String(glob).replace(/\/$/, "")}/package.json`);
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  if (wanted.length === 0) return [];
  const isMember = picomatch(wanted, { ignore: globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])) });
  return folder.find(/\/package\.json$/).flatMap((file) => (isMember(file) ? [tableOf(folder, file)] : []));
}

/** Whether a word of a command names a script: `lint`, `npm:lint`, `lint:*` or pnpm's `/^lint:/`. */
function namesScript(word: string, script: string): boolean {
  const prefix = /^\/\^([\w:-]+)/.exec(word)?.[1] ?? /^(?:npm:)?([\w:-]+)\*/.exec(word)?.[1];
  return prefix ? script.startsWith(prefix) : word.replace(/^npm:/, "") === script;
}

export class Scripts {
  readonly own: Table;
  readonly #members: Table[];

  constructor(folder: Folder) {
    this.own = tableOf(folder, "package.json");
    this.#members = membersOf(folder);
  }

  /** The package's own scripts, and the usual checks that only its members have. */
  names(mustBeInEveryMember: boolean): string[] {
    const shared = ["test", "lint", "typecheck"].filter((name) => {
      const share = this.#members.filter((member) => member.has(name)).length / this.#members.length;
      // One member's script, such as an example's, does not stand in for the checks of a root that has its own.
      return mustBeInEveryMember ? share === 1 : share > (this.own.has("test") ? 0.5 : 0);
    });
    return [...new Set([...this.own.keys(), ...shared])];
  }

  linesOf(name: string): string[] {
    const seen = new Map<Table, Set<string>>();
    return (this.own.has(name) ? [this.own] : this.#members).flatMap((table) => this.#expand(table, name, seen));
  }

  /** A script, with its `pre` and `post` scripts and those that it calls. */
  #expand(table: Table, name: string, seen: Map<Table, Set<string>>): string[] {
    const script = table.get(name);
    const done = seen.get(table) ?? new Set();
    if (script === undefined || done.has(name)) return [];
    seen.set(table, done.add(name));

    const called = script.split(/&&|\|\||;/).flatMap((command) => {
      if (!CALLS_SCRIPTS.test(command)) return [];
      const words = command.split(/[\s"']+/);
      const tables = table === this.own && CALLS_MEMBERS.test(command) ? this.#members : [table];
      return tables.flatMap((target) =>
        [...target.keys()]
          .filter((other) => words.some((word) => namesScript(word, other)))
          .flatMap((other) => this.#expand(target, other, seen)),
      );
    });
    return [...this.#expand(table, `pre${name}`, seen), script, ...called, ...this.#expand(table, `post${name}`, seen)];
  }
}
