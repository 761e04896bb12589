import { basename } from "node:path";
import { parseJson } from "#protocol/json.ts";
import { type Dependency, type Ecosystem, earliest, listOf, type PackageManifest, tableOf } from "./ecosystem.ts";
import { basic, fetchPage, firstListing, unusable } from "./registry.ts";

const DEFAULT_SOURCE = "https://rubygems.org";
const GEM = /^\s*(?:gem|\w+\.add_(?:runtime_|development_)?dependency)[\s(]+(?:["']|%q<)([\w.-]+)["'>](.*)/;
const SOURCE = /\bsource(?::|\s*=>)?[\s(]+["'](https?:[^"']+)/;
const NOT_FROM_A_SOURCE = /\b(?:path|git|github|gist|bitbucket)(?::|\s*=>)/;

export const rubygems: Ecosystem = {
  manifests: /(^|\/)(Gemfile|gems\.rb|[^/]+\.gemspec|[^/]+\.gemfile)$/,

  read(path, text) {
    const manifest: PackageManifest = { dependencies: [] };
    if (path.endsWith(".gemspec")) manifest.name = basename(path, ".gemspec");
    /** The lines that opened the `do` blocks around this one. */
    const blocks: string[] = [];
    // A line that ends in a comma goes on in the next.
    for (const line of text
      .replace(/(^|\s)#.*/g, "")
      .replace(/,\s*\n/g, ", ")
      .split("\n")) {
      const [, written, options = ""] = GEM.exec(line) ?? [];
      if (written) manifest.dependencies.push(...gemOf(written, options, blocks));
      else if (/\bdo\b(\s*\|.*\|)?\s*$|^\s*(if|unless|case|begin)\b/.test(line)) blocks.push(line);
      else if (/^\s*end\b/.test(line)) blocks.pop();
      else manifest.registry ??= SOURCE.exec(line)?.[1];
    }
    return manifest;
  },

  lookUp({ name, source }, { manifest, others }, { signal }) {
    // A gemspec names no source; the project's Gemfile does.
    const named = source ?? [manifest, ...others].find(({ registry }) => registry)?.registry ?? DEFAULT_SOURCE;
    const address = bundlerSetting(`mirror.${named.replace(/\/*$/, "/")}`) ?? bundlerSetting("mirror.all") ?? named;
    const [user, ...password] = bundlerSetting(address.split("/")[2] ?? "")?.split(":") ?? [];
    const headers = user ? { authorization: basic(user, password.join(":")) } : undefined;

    return firstListing([{ registry: address, headers, signal }], async (registry) => {
      // Every gem server has the index that Bundler reads. Only some also have the API, which gives dates.
      const page = await fetchPage({ ...registry, page: `info/${name}` });
      if (!page) return undefined;
      if (!page.text.startsWith("---"))
        throw unusable(page.host, "did not answer as a gem server does", "Check its address");
      if (!/^\d/m.test(page.text)) return undefined;
      const api = await fetchPage({ ...registry, page: `api/v1/versions/${name}.json` });
      const dates = listOf(parseJson(api?.text ?? "")).map((version) => tableOf(version).created_at);
      return { registry: page.host, exists: true, published: earliest(dates) };
    });
  },
};

function gemOf(written: string, options: string, blocks: string[]): Dependency[] {
  if (NOT_FROM_A_SOURCE.test(options) || blocks.some((line) => /^\s*(path|git|github)\b/.test(line))) return [];
  const source = [...blocks, options].flatMap((line) => SOURCE.exec(line)?.[1] ?? []).at(-1);
  return [{ name: written, written, source }];
}

/** Bundler's variable for the setting `mirror.all` is BUNDLE_MIRROR__ALL. */
function bundlerSetting(key: string): string | undefined {
  return process.env[`BUNDLE_${key.toUpperCase().replaceAll(".", "__").replaceAll("-", "___")}`] || undefined;
}
