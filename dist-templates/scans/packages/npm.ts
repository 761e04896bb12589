import { homedir } from "node:os";
import { join } from "node:path";
import { parse as parseIni } from "ini";
import { parseJson } from "#protocol/json.ts";
import { readTextIfPresent } from "#system/files.ts";
import { type Dependency, type Ecosystem, earliest, foldersDownTo, parseManifest, tableOf } from "./ecosystem.ts";
import { basic, fetchPage, firstListing, unusable } from "./registry.ts";

const DEFAULT_REGISTRY = "https://registry.npmjs.org/";
const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

export const npm: Ecosystem = {
  manifests: /(^|\/)package\.json$/,

  read(path, text) {
    const manifest = parseManifest(path, () => JSON.parse(text));
    const entries = SECTIONS.flatMap((section) => Object.entries(tableOf(manifest[section])));
    const dependencies = entries.flatMap(([written, range]): Dependency[] => {
      const [, aliased] = /^npm:(@?[^@]+)/.exec(String(range)) ?? [];
      // A path, a URL, a repository or a workspace does not come from the registry.
      const elsewhere = /[:/]|^\./.test(String(range)) && !String(range).startsWith("catalog:");
      return aliased || !elsewhere ? [{ name: aliased ?? written, written }] : [];
    });
    return { name: typeof manifest.name === "string" ? manifest.name : undefined, dependencies };
  },

  lookUp({ name }, { path }, { root, folder, signal }) {
    // A worktree lacks an .npmrc that git ignores.
    const settings = settingsFor([root, ...foldersDownTo(path).map((part) => join(folder, part))]);
    const registry = settings.get(`${name.split("/")[0]}:registry`) ?? settings.get("registry") ?? DEFAULT_REGISTRY;
    const authorization = authorizationFor(registry, settings);
    const headers = { accept: "application/json", ...(authorization && { authorization }) };
    return firstListing([{ registry, headers, signal }], async (request) => {
      const page = await fetchPage({ ...request, page: encodeURIComponent(name).replace(/^%40/, "@") });
      if (!page) return undefined;
      const { time, versions } = tableOf(parseJson(page.text));
      if (!time && !versions)
        throw unusable(page.host, "did not answer as an npm registry does", "Check your registry settings");
      const { created, unpublished } = tableOf(time);
      return { registry: page.host, exists: !unpublished, published: earliest([created]) };
    });
  },
};

/** As in npm, the environment beats the project's files, which beat the user's. */
function settingsFor(folders: string[]): Map<string, string> {
  const fromEnvironment = Object.entries(process.env).flatMap(([variable, value]) => {
    const [, key] = /^npm_config_(.+)$/i.exec(variable) ?? [];
    return key && value ? [[key.startsWith("//") ? key : key.toLowerCase(), value] as const] : [];
  });
  const given = new Map(fromEnvironment);
  const files = [
    given.get("globalconfig") ?? [],
    given.get("userconfig") ?? join(homedir(), ".npmrc"),
    folders.map((folder) => join(folder, ".npmrc")),
  ];
  const expand = (text: string): string =>
    text.replace(/\$\{(\w+)\??\}/g, (_, name: string) => process.env[name] ?? "");
  const fromFiles = files.flat().flatMap((file) => Object.entries(parseIni(readTextIfPresent(file) ?? "")));
  return new Map([
    ...fromFiles.map(([key, value]) => [expand(key), expand(String(value))] as const),
    ...fromEnvironment,
  ]);
}

/** Credentials belong to an address, and go nowhere else. The longest that fits is used. */
function authorizationFor(registry: string, settings: Map<string, string>): string | undefined {
  const parts = registry.replace(/^\w+:\/\/|\/+$/g, "").split("/");
  for (let length = parts.length; length > 0; length--) {
    const address = `//${parts.slice(0, length).join("/")}`;
    const [token, auth, user, password] = ["_authToken", "_auth", "username", "_password"].map(
      (key) => settings.get(`${address}/:${key}`) ?? settings.get(`${address}:${key}`),
    );
    if (token) return `Bearer ${token}`;
    if (auth) return `Basic ${auth}`;
    if (user && password) return basic(user, Buffer.from(password, "base64").toString());
  }
  return undefined;
}
