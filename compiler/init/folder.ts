/** Reads a folder of the project. Paths are relative to it, with `/`. */
import { readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { isRecord, parseJson } from "#protocol/json.ts";
import { singleQuoted } from "#protocol/quoting.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { plain } from "#system/terminal.ts";

/** Installed packages and build output, whose manifests are not the project's. */
const NOT_SOURCE = /^(\..*|node_modules|vendor|third[_-]party|venv|env|dist|out|target|obj|__pycache__)$/;
const SEARCH_DEPTH = 4;

export class Folder {
  readonly #root: string;
  /** From the project's root. Empty for the root itself. */
  readonly path: string;
  #files: string[] | undefined;

  constructor(root: string, path = "") {
    this.#root = root;
    this.path = path;
  }

  get top(): Folder {
    return this.path === "" ? this : new Folder(this.#root);
  }

  inside(path: string): Folder {
    return new Folder(this.#root, posix.join(this.path, path));
  }

  /** Whether any of these exists. A name that ends in `/` must be a folder, and any other a file. */
  has(...names: string[]): boolean {
    return names.some((name) => {
      try {
        return statSync(this.#absolute(name)).isDirectory() === name.endsWith("/");
      } catch {
        return false;
      }
    });
  }

  /** The text of those of these files that exist, with LF line ends. */
  read(...names: string[]): string {
    const texts = names.filter((name) => this.has(name)).map((name) => readText(this.#absolute(name)));
    return texts.join("\n").replaceAll("\r\n", "\n");
  }

  /** Empty if there is no such file. */
  json(name: string): Record<string, unknown> {
    const value = this.has(name) ? parseJson(this.read(name)) : {};
    if (!isRecord(value)) throw this.#invalid(name, "JSON");
    return value;
  }

  /** Empty if there is no such file. */
  toml(name: string): Record<string, unknown> {
    try {
      return parseToml(this.read(name), { integersAsBigInt: "asNeeded" });
    } catch {
      throw this.#invalid(name, "TOML");
    }
  }

  /** Undefined if there is no such file, or it cannot be parsed. */
  yaml(name: string): unknown {
    try {
      return parseYaml(this.read(name), { logLevel: "error" });
    } catch {
      return undefined;
    }
  }

  /** The names of the files directly in it. */
  names(): string[] {
    return this.#entries().flatMap((entry) => (entry.isDirectory() ? [] : entry.name));
  }

  /** The folders directly in it that may hold source. Submodules and other repositories are left out. */
  folders(): string[] {
    return this.#entries()
      .filter((entry) => entry.isDirectory() && !NOT_SOURCE.test(entry.name))
      .map(({ name }) => name)
      .filter((name) => !this.has(`${name}/.git`, `${name}/.git/`));
  }

  /** The source files whose path matches, down to a few folders deep. */
  find(pattern: RegExp): string[] {
    this.#files ??= this.#walk(SEARCH_DEPTH);
    return this.#files.filter((path) => pattern.test(path));
  }

  #walk(depth: number): string[] {
    const below = (name: string): string[] =>
      this.inside(name)
        .#walk(depth - 1)
        .map((path) => `${name}/${path}`);
    return [...this.names(), ...(depth > 0 ? this.folders().flatMap(below) : [])];
  }

  #entries() {
    try {
      return readdirSync(this.#absolute(""), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch {
      // A folder that cannot be read, such as a database's volume, tells nothing.
      return [];
    }
  }

  #absolute(name: string): string {
    return join(this.#root, this.path, name);
  }

  #invalid(name: string, format: string): OpcError {
    const message = `${plain(posix.join(this.path, name))} is not valid ${format}. Fix it, then run \`opc init\`.`;
    return new OpcError("invalid-package", message, EXIT.usage);
  }
}

/** The value at a path of keys in a parsed manifest. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), value);
}

/** The mapping at a path of keys, or an empty one. */
export function recordAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const found = valueAt(value, ...keys);
  return isRecord(found) ? found : {};
}

/** A name as one word of a shell line, quoted only if it must be. */
export function shellWord(name: string): string {
  return /^[\w@./][\w@./:+-]*$/.test(name) ? name : singleQuoted(name);
}
