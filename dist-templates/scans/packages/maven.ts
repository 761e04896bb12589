import { homedir } from "node:os";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { readTextIfPresent } from "#system/files.ts";
import { type Dependency, type Ecosystem, earliest, parseManifest, tableOf, textsOf } from "./ecosystem.ts";
import { basic, fetchPage, firstListing, type RegistryRequest, unusable } from "./registry.ts";

type Element = Record<string, unknown>;

const CENTRAL = { id: "central", url: "https://repo.maven.apache.org/maven2" };
const parser = new XMLParser({ parseTagValue: false, processEntities: false });

export const maven: Ecosystem = {
  manifests: /(^|\/)pom\.xml$/,

  read(path, text) {
    const project = tableOf(parseManifest(path, () => parser.parse(text, true)).project);
    const parent = tableOf(project.parent);
    const group = project.groupId ?? parent.groupId;
    const properties: Element = {
      ...tableOf(project.properties),
      "project.groupId": group,
      "project.parent.groupId": parent.groupId,
    };
    const filled = (value: unknown): string =>
      String(value).replace(/\$\{([^}]+)\}/g, (whole, name: string) => textsOf([properties[name]])[0] ?? whole);

    const owners = [project, ...elementsAt([project], "profiles", "profile")];
    const builds = elementsAt(owners, "build");
    const declared = [
      ...elementsAt([...owners, ...elementsAt(owners, "dependencyManagement")], "dependencies", "dependency"),
      ...elementsAt([...builds, ...elementsAt(builds, "pluginManagement")], "plugins", "plugin"),
    ];
    const dependencies = declared.flatMap(
      ({ groupId = "org.apache.maven.plugins", artifactId, scope }): Dependency[] => {
        const name = `${filled(groupId)}:${filled(artifactId)}`;
        // What is left of a property comes from a parent, which Maven alone can resolve.
        return scope === "system" || name.includes("${") ? [] : [{ name, written: String(artifactId) }];
      },
    );
    const repositories = repositoriesOf(owners).map(({ id, url }) => ({ name: String(id), url: filled(url) }));
    return { name: `${filled(group)}:${filled(project.artifactId)}`, dependencies, namedRegistries: repositories };
  },

  lookUp({ name }, { manifest, others }, { signal }) {
    const [group = "", artifact = ""] = name.split(":");
    const folder = [...group.split("."), artifact].map(encodeURIComponent).join("/");
    // A module inherits its parent's repositories.
    const declared = [manifest, ...others].flatMap(({ namedRegistries = [] }) => namedRegistries);
    const repositories = withUserSettings(
      declared.map(({ name: id, url }) => ({ id, url })),
      signal,
    );

    return firstListing(repositories, async (repository) => {
      const page = await fetchPage({ ...repository, page: `${folder}/maven-metadata.xml` });
      if (!page) return undefined;
      const { metadata } = tableOf(parser.parse(page.text));
      if (!metadata) throw unusable(page.host, "did not answer as a Maven repository does", "Check its address");
      const [first] = textsOf(
        elementsAt([tableOf(metadata)], "versioning", "versions").flatMap(({ version }) => version),
      );
      const pom =
        first &&
        (await fetchPage({ ...repository, page: `${folder}/${encodeURI(`${first}/${artifact}-${first}`)}.pom` }));
      return { registry: page.host, exists: true, published: pom ? earliest([pom.modified]) : undefined };
    });
  },
};

/** The parser gives a list only where an element is repeated. */
function elementsAt(parents: Element[], ...names: string[]): Element[] {
  return names.reduce((found, name) => found.flatMap((parent) => parent[name] ?? []).map(tableOf), parents);
}

function repositoriesOf(owners: Element[]): Element[] {
  return [
    ...elementsAt(owners, "repositories", "repository"),
    ...elementsAt(owners, "pluginRepositories", "pluginRepository"),
  ];
}

/** Adds the repositories of settings.xml and Central, and applies its mirrors and logins. */
function withUserSettings(declared: Element[], signal: AbortSignal): Omit<RegistryRequest, "page">[] {
  const file = join(homedir(), ".m2/settings.xml");
  const text = (readTextIfPresent(file) ?? "").replace(
    /\$\{env\.(\w+)\}/g,
    (_, name: string) => process.env[name] ?? "",
  );
  const settings = [tableOf(parseManifest(file, () => parser.parse(text)).settings)];
  const mirrors = elementsAt(settings, "mirrors", "mirror");
  const servers = elementsAt(settings, "servers", "server");

  const all: Element[] = [...declared, ...repositoriesOf(elementsAt(settings, "profiles", "profile")), CENTRAL];
  const used = all.map(
    (repository) => mirrors.find(({ mirrorOf }) => isMirrored(repository.id, mirrorOf)) ?? repository,
  );
  const byUrl = new Map(used.filter(({ url }) => /^https?:/.test(String(url))).map(({ id, url }) => [String(url), id]));
  return [...byUrl].map(([registry, id]) => {
    const [user, password] = servers
      .filter((server) => server.id === id)
      .flatMap((server) => textsOf([server.username, server.password]));
    return { registry, signal, ...(user && password && { headers: { authorization: basic(user, password) } }) };
  });
}

function isMirrored(id: unknown, mirrorOf: unknown): boolean {
  const patterns = String(mirrorOf).split(/\s*,\s*/);
  return !patterns.includes(`!${id}`) && patterns.some((pattern) => [id, "*", "external:*"].includes(pattern));
}
