import { homedir } from "node:os";
import { join } from "node:path";
import { parse as parseIni } from "ini";
import { parse as parseToml } from "smol-toml";
import { parseJson } from "#protocol/json.ts";
import { readTextIfPresent } from "#system/files.ts";
import {
  type Dependency,
  type Ecosystem,
  earliest,
  type Listing,
  listOf,
  type PackageManifest,
  parseManifest,
  tableOf,
  textsOf,
} from "./ecosystem.ts";
import { fetchPage, unusable } from "./registry.ts";

const DEFAULT_INDEX = "https://pypi.org/simple/";
const ACCEPT = "application/vnd.pypi.simple.v1+json, text/html;q=0.1";

export const pypi: Ecosystem = {
  manifests: /(^|\/)(pyproject\.toml|Pipfile|([\w.-]*[-_.])?requirements([-_.][\w.-]*|\/[^/]+)?\.(txt|in))$/,

  read(path, text) {
    return /\.(txt|in)$/.test(path) ? readRequirements(text) : readToml(parseManifest(path, () => parseToml(text)));
  },

  async lookUp(name, { manifest }, { signal }) {
    const hosts: string[] = [];
    for (const registry of indexesFor(manifest)) {
      const { host, text } = await fetchPage({ registry, page: `${name}/`, headers: { accept: ACCEPT }, signal });
      const listing = text === undefined ? undefined : readListing(name, host, text);
      if (listing?.exists) return listing;
      hosts.push(host);
    }
    return { registry: [...new Set(hosts)].join(" or "), exists: false };
  },
};

const normalised = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

function readListing(name: string, registry: string, text: string): Listing {
  const { files } = tableOf(parseJson(text));
  if (Array.isArray(files)) {
    return {
      registry,
      exists: files.length > 0,
      published: earliest(files.map((file) => tableOf(file)["upload-time"])),
    };
  }
  // An older index answers with links to the files, and no dates. A sign-in page has no such links.
  if (normalised(text).includes(`${name}-`) && /\.(whl|tar\.gz|zip)\b/.test(text)) return { registry, exists: true };
  throw unusable(registry, "did not answer as a package index does", "Check your index URL");
}

/** A name with at most extras, versions and markers after it. A path or a URL does not come from an index. */
function requirement(line: string): Dependency[] {
  const [, written] = /^\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\]\s*)?(?:$|[<>=!~;(]|--hash)/.exec(line) ?? [];
  return written && !/\.(whl|zip|tar\.gz)$/.test(written) ? [{ name: normalised(written), written }] : [];
}

function readRequirements(text: string): PackageManifest {
  const lines = text
    .replace(/\\\r?\n/g, " ")
    .split("\n")
    .map((line) => line.replace(/(^|\s)#.*/s, "").trim());
  const option = (names: string): string[] =>
    lines
      .flatMap((line) => new RegExp(`^(?:${names})[=\\s]+(\\S+)`).exec(line)?.[1] ?? [])
      .map((url) => url.replace(/\$\{(\w+)\}/g, (_, name: string) => process.env[name] ?? ""));
  return {
    dependencies: lines.flatMap(requirement),
    registry: option("-i|--index-url").at(-1),
    extraRegistries: option("--extra-index-url"),
  };
}

/** A pyproject.toml, as the standards, Poetry and uv lay it out, or a Pipfile. */
function readToml(file: Record<string, unknown>): PackageManifest {
  const [project, tool] = [tableOf(file.project), tableOf(file.tool)];
  const [poetry, uv] = [tableOf(tool.poetry), tableOf(tool.uv)];
  const valuesOf = (table: unknown): unknown[] => Object.values(tableOf(table));
  const lists = [
    project.dependencies,
    ...valuesOf(project["optional-dependencies"]),
    ...valuesOf(file["dependency-groups"]),
    tableOf(file["build-system"]).requires,
    uv["dev-dependencies"],
  ];
  const groups = valuesOf(poetry.group).map((group) => tableOf(group).dependencies);
  const tables = [poetry.dependencies, poetry["dev-dependencies"], ...groups, file.packages, file["dev-packages"]];
  const entries = tables.flatMap((table) => Object.entries(tableOf(table)));
  const elsewhere = [...entries, ...Object.entries(tableOf(uv.sources))]
    .filter(([, source]) => ["git", "path", "url", "file", "workspace"].some((key) => key in tableOf(source)))
    .map(([name]) => normalised(name));
  const written = [...textsOf(lists.flatMap(listOf)), ...entries.map(([name]) => name)];
  const [name] = textsOf([project.name, poetry.name]);
  return {
    name: name && normalised(name),
    dependencies: written
      .flatMap(requirement)
      .filter((found) => found.name !== "python" && !elsewhere.includes(found.name)),
    extraRegistries: textsOf([uv.index, poetry.source, file.source].flatMap(listOf).map((index) => tableOf(index).url)),
  };
}

/** Further indexes come first, so that a private package's name is not sent to the public one. */
function indexesFor({ registry, extraRegistries = [] }: PackageManifest): string[] {
  const { env } = process;
  const settings = pipSettings();
  const main = registry || env.PIP_INDEX_URL || env.UV_DEFAULT_INDEX || env.UV_INDEX_URL || settings["index-url"];
  const extra = String(env.PIP_EXTRA_INDEX_URL ?? settings["extra-index-url"] ?? "").match(/\S+/g) ?? [];
  return [...new Set([...extraRegistries, ...extra, String(main || DEFAULT_INDEX)])];
}

/** The files that pip reads, the weakest first. */
function pipSettings(): Record<string, unknown> {
  const {
    PIP_CONFIG_FILE: chosen,
    VIRTUAL_ENV: environment,
    XDG_CONFIG_HOME: config = join(homedir(), ".config"),
  } = process.env;
  if (chosen === "/dev/null") return {};
  const folders = [
    "/etc",
    join(homedir(), ".pip"),
    join(homedir(), "Library/Application Support/pip"),
    join(config, "pip"),
    environment,
  ];
  const files = [...textsOf(folders).map((folder) => join(folder, "pip.conf")), ...textsOf([chosen])];
  // In pip's files an indented line continues the value above it.
  const parsed = files.map((file) => parseIni((readTextIfPresent(file) ?? "").replace(/\r?\n[ \t]+(?=https?:)/g, " ")));
  const entries = ["global", "install"].flatMap((section) =>
    parsed.flatMap((file) => Object.entries(tableOf(file[section]))),
  );
  return Object.fromEntries(entries.map(([key, value]) => [key.replaceAll("_", "-"), value]));
}
