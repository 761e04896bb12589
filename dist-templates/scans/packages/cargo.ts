import { homedir } from "node:os";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { parseJson } from "#protocol/json.ts";
import { OpcError } from "#system/errors.ts";
import {
  type Dependency,
  type Ecosystem,
  earliest,
  foldersDownTo,
  parseManifest,
  readTomlSettings,
  tableOf,
  textsOf,
} from "./ecosystem.ts";
import { fetchPage, firstListing, unusable } from "./registry.ts";

const DEFAULT_INDEX = "sparse+https://index.crates.io/";
const SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"];

export const cargo: Ecosystem = {
  manifests: /(^|\/)Cargo\.toml$/,

  read(path, text) {
    const manifest = parseManifest(path, () => parseToml(text));
    const owners = [manifest, manifest.workspace, ...Object.values(tableOf(manifest.target))].map(tableOf);
    const entries = owners.flatMap((owner) => SECTIONS.flatMap((section) => Object.entries(tableOf(owner[section]))));
    const dependencies = entries.flatMap(([written, value]): Dependency[] => {
      const details = tableOf(value);
      if (["path", "git", "workspace"].some((key) => key in details)) return [];
      const [name = written] = textsOf([details.package]);
      return [{ name: name.toLowerCase(), written, source: textsOf([details.registry])[0] }];
    });
    return { name: textsOf([tableOf(manifest.package).name])[0]?.toLowerCase(), dependencies };
  },

  lookUp({ name, source }, { path }, { folder, signal }) {
    const home = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
    const folders = [home, ...foldersDownTo(path).map((part) => join(folder, part, ".cargo"))];
    const files = folders.flatMap((one) =>
      ["config", "config.toml", "credentials.toml"].map((file) => join(one, file)),
    );
    const { index, token } = registryOf(source ?? "crates-io", files.map(readTomlSettings));
    if (!index.startsWith("sparse+")) {
      const hint = "List it under the scan's `allow`, or give the registry a sparse index.";
      throw new OpcError("registry", `The crate "${name}" comes from a git index, which opc cannot ask. ${hint}`);
    }
    const request = {
      registry: index.slice("sparse+".length),
      signal,
      ...(token && { headers: { authorization: token } }),
    };
    return firstListing([request], async (registry) => {
      const page = await fetchPage({ ...registry, page: indexPath(name) });
      if (!page) return undefined;
      const lines = page.text.trim().split("\n");
      const versions = lines.map((line) => tableOf(parseJson(line)));
      if (!versions[0]?.vers) throw unusable(page.host, "did not answer as a Cargo index does", "Check its address");
      return { registry: page.host, exists: true, published: earliest(versions.map(({ pubtime }) => pubtime)) };
    });
  },
};

/** Follows `replace-with`. Crates that are vendored in a folder came from crates.io, so they are looked up there. */
function registryOf(name: string, settings: Record<string, unknown>[]): { index: string; token?: string } {
  const setting = (table: string, entry: string, key: string): string | undefined => {
    const variable = `CARGO_${table}_${entry}_${key}`.toUpperCase().replaceAll("-", "_");
    return textsOf([...settings.map((file) => tableOf(tableOf(file[table])[entry])[key]), process.env[variable]]).at(
      -1,
    );
  };
  const chain = new Set([name]);
  for (const source of chain) chain.add(setting("source", source, "replace-with") ?? source);
  const last = [...chain].at(-1) ?? name;
  const index = setting("registries", last, "index") ?? setting("source", last, "registry");
  if (index) return { index, token: setting("registries", last, "token") };
  if (name === "crates-io") return { index: DEFAULT_INDEX };
  throw new OpcError("registry", `The Cargo registry "${name}" has no index. Set it in .cargo/config.toml.`);
}

/** An index sorts its files into folders by the first letters of their names. */
function indexPath(name: string): string {
  const file = encodeURIComponent(name);
  if (file.length <= 2) return `${file.length}/${file}`;
  return file.length === 3 ? `3/${file[0]}/${file}` : `${file.slice(0, 2)}/${file.slice(2, 4)}/${file}`;
}
