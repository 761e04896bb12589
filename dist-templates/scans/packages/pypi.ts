import { parse as parseToml } from "smol-toml";
import { parseJson } from "#protocol/json.ts";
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
import { indexesFor, uvIndexes } from "./python-indexes.ts";
import { fetchPage, firstListing, unusable } from "./registry.ts";

const ACCEPT = "application/vnd.pypi.simple.v1+json, text/html;q=0.1";

export const pypi: Ecosystem = {
  manifests: /(^|\/)(pyproject\.toml|Pipfile|([\w.-]*[-_.])?requirements([-_.][\w.-]*|\/[^/]+)?\.(txt|in))$/,

  read(path, text) {
    return /\.(txt|in)$/.test(path) ? readRequirements(text) : readToml(parseManifest(path, () => parseToml(text)));
  },

  lookUp(dependency, source, { folder, signal }) {
    const indexes = indexesFor(dependency, source, folder);
    return firstListing(
      indexes.map((registry) => ({ registry, headers: { accept: ACCEPT }, signal })),
      async (index) => {
        const page = await fetchPage({ ...index, page: `${dependency.name}/` });
        return page && readListing(dependency.name, page.host, page.text);
      },
    );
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
  const project = tableOf(file.project);
  const poetry = tableOf(tableOf(file.tool).poetry);
  const uv = tableOf(tableOf(file.tool).uv);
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
  const pinned = new Map(
    Object.entries(tableOf(uv.sources)).map(([name, source]) => [normalised(name), tableOf(source).index]),
  );
  const indexes = uvIndexes(uv);
  const [name] = textsOf([project.name, poetry.name]);
  return {
    name: name && normalised(name),
    dependencies: written
      .flatMap(requirement)
      .filter((found) => found.name !== "python" && !elsewhere.includes(found.name))
      .map((found) => ({ ...found, source: textsOf([pinned.get(found.name)])[0] })),
    ...indexes,
    extraRegistries: [
      ...(indexes.extraRegistries ?? []),
      ...textsOf([poetry.source, file.source].flatMap(listOf).map((index) => tableOf(index).url)),
    ],
  };
}
