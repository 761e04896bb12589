/** Which indexes pip and uv would ask for a package. */
import { homedir } from "node:os";
import { join } from "node:path";
import { parse as parseIni } from "ini";
import { readTextIfPresent } from "#system/files.ts";
import {
  type Dependency,
  foldersDownTo,
  listOf,
  type ManifestSource,
  type NamedRegistry,
  type PackageManifest,
  readTomlSettings,
  tableOf,
  textsOf,
} from "./ecosystem.ts";

const DEFAULT_INDEX = "https://pypi.org/simple/";

type Indexes = Pick<PackageManifest, "registry" | "extraRegistries" | "namedRegistries">;

/** From uv.toml, or from `[tool.uv]` in pyproject.toml. An `explicit` index serves only the packages that name it. */
export function uvIndexes(uv: Record<string, unknown>): Indexes {
  const pip = tableOf(uv.pip);
  const indexes = listOf(uv.index).map(tableOf);
  const general = indexes.filter((index) => !index.explicit);
  return {
    registry: textsOf([general.find((index) => index.default)?.url, uv["index-url"], pip["index-url"]])[0],
    extraRegistries: textsOf([
      ...general.filter((index) => !index.default).map(({ url }) => url),
      ...listOf(uv["extra-index-url"]),
      ...listOf(pip["extra-index-url"]),
    ]),
    namedRegistries: indexes.flatMap(({ name, url }) => (name && url ? { name: String(name), url: String(url) } : [])),
  };
}

/** Further indexes come first, so that a private package's name is not sent to the public one. */
export function indexesFor({ source }: Dependency, { path, manifest }: ManifestSource, folder: string): string[] {
  const { env } = process;
  // The nearest first. A member of a uv workspace takes the settings of its root.
  const projectFiles = foldersDownTo(path)
    .reverse()
    .flatMap((part) => [
      readTomlSettings(join(folder, part, "uv.toml")),
      tableOf(tableOf(readTomlSettings(join(folder, part, "pyproject.toml")).tool).uv),
    ]);
  const userFile = readTomlSettings(env.UV_CONFIG_FILE ?? join(configFolder(), "uv/uv.toml"));
  const settings = [manifest, ...[...projectFiles, userFile].map(uvIndexes)];
  const named = settings.flatMap(({ namedRegistries = [] }) => namedRegistries);

  const pinned = named.find(({ name }) => name === source);
  if (pinned) return [withLogin(pinned.url, named)];

  const pip = pipSettings();
  const [main = DEFAULT_INDEX] = textsOf([
    manifest.registry,
    env.PIP_INDEX_URL,
    env.UV_DEFAULT_INDEX,
    env.UV_INDEX_URL,
    ...settings.map(({ registry }) => registry),
    pip["index-url"],
  ]).filter(Boolean);
  const listed = textsOf([env.UV_INDEX, env.UV_EXTRA_INDEX_URL, env.PIP_EXTRA_INDEX_URL ?? pip["extra-index-url"]]);
  const extra = [
    ...settings.flatMap(({ extraRegistries = [] }) => extraRegistries),
    ...(listed.join(" ").match(/\S+/g) ?? []),
  ];
  // In uv's variables an index may be written NAME=URL.
  return [...new Set([...extra, main].map((url) => withLogin(url.replace(/^[\w.-]+=/, ""), named)))];
}

/** uv takes the login for an index named `my-index` from UV_INDEX_MY_INDEX_USERNAME and _PASSWORD. */
function withLogin(address: string, named: NamedRegistry[]): string {
  const name = named.find(({ url }) => url === address)?.name;
  if (name === undefined || !URL.canParse(address)) return address;
  const variable = `UV_INDEX_${name.toUpperCase().replace(/\W/g, "_")}`;
  const url = new URL(address);
  url.username ||= encodeURIComponent(process.env[`${variable}_USERNAME`] ?? "");
  url.password ||= encodeURIComponent(process.env[`${variable}_PASSWORD`] ?? "");
  return url.href;
}

function configFolder(): string {
  return process.env.XDG_CONFIG_HOME ?? join(homedir(), ".config");
}

/** The files that pip reads, the weakest first. */
function pipSettings(): Record<string, unknown> {
  const { PIP_CONFIG_FILE: chosen, VIRTUAL_ENV: environment } = process.env;
  if (chosen === "/dev/null") return {};
  const folders = [
    "/etc",
    join(homedir(), ".pip"),
    join(homedir(), "Library/Application Support/pip"),
    join(configFolder(), "pip"),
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
