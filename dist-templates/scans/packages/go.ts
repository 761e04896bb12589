import { homedir } from "node:os";
import { join } from "node:path";
import { parseEnv } from "node:util";
import picomatch from "picomatch";
import { parseJson } from "#protocol/json.ts";
import { OpcError } from "#system/errors.ts";
import { readTextIfPresent } from "#system/files.ts";
import { type Ecosystem, earliest, tableOf } from "./ecosystem.ts";
import { fetchPage, firstListing, unusable } from "./registry.ts";

const DEFAULT_PROXY = "https://proxy.golang.org";

export const go: Ecosystem = {
  manifests: /(^|\/)go\.mod$/,

  read(_path, text) {
    const replacements = directives(text, "replace").map((words) => ({
      from: words[0],
      to: words[words.indexOf("=>") + 1],
    }));
    const dependencies = directives(text, "require").flatMap(([written = ""]) => {
      const name = replacements.find(({ from }) => from === written)?.to ?? written;
      // A folder is no download, and a private module's name must not be sent to a proxy.
      return /^(\.|\/|\w:)/.test(name) || isPrivate(name) ? [] : [{ name, written }];
    });
    return { name: directives(text, "module")[0]?.[0], dependencies };
  },

  lookUp({ name }, _source, { signal }) {
    const proxies = (setting("GOPROXY") ?? DEFAULT_PROXY).split(/[,|]/).filter((proxy) => /^https?:/.test(proxy));
    if (proxies.length === 0) {
      const hint = "Name one in GOPROXY, or list the module under the scan's `allow`.";
      throw new OpcError("registry", `The module "${name}" was not checked, as Go is set to use no proxy. ${hint}`);
    }
    return firstListing(
      proxies.map((registry) => ({ registry, signal })),
      async (proxy) => {
        const list = await fetchPage({ ...proxy, page: `${escaped(name)}/@v/list` });
        if (!list) return undefined;
        const versions = list.text.match(/^v\d\S*/gm) ?? [];
        const [first] = versions.sort(new Intl.Collator("en", { numeric: true }).compare);
        // A module with no tag lists no version, and only its latest commit can be asked for.
        const page = await fetchPage({
          ...proxy,
          page: `${escaped(name)}/${first ? `@v/${escaped(first)}.info` : "@latest"}`,
        });
        if (!page) return first ? { registry: list.host, exists: true } : undefined;
        const { Version, Time } = tableOf(parseJson(page.text));
        if (!Version) throw unusable(page.host, "did not answer as a Go proxy does", "Check GOPROXY");
        return { registry: page.host, exists: true, published: first ? earliest([Time]) : undefined };
      },
    );
  },
};

/** The words of each `KEYWORD …` line, and of each line in a `KEYWORD ( … )` block. */
function directives(text: string, keyword: string): string[][] {
  const pattern = new RegExp(`^[ \\t]*${keyword}\\b[ \\t]*(?:\\(([^)]*)\\)|(.*))`, "gm");
  return [...text.replace(/\/\/.*/g, "").matchAll(pattern)]
    .flatMap(([, block, line = ""]) => (block ?? line).split("\n"))
    .map((line) => line.match(/[^\s"]+/g) ?? [])
    .filter((words) => words.length > 0);
}

/** From the environment, or from the file that `go env -w` writes. */
function setting(name: string): string | undefined {
  const { GOENV, XDG_CONFIG_HOME = join(homedir(), ".config") } = process.env;
  const config = process.platform === "darwin" ? join(homedir(), "Library/Application Support") : XDG_CONFIG_HOME;
  const saved = parseEnv(readTextIfPresent(GOENV ?? join(config, "go/env")) ?? "") as NodeJS.Dict<string>;
  return process.env[name] || saved[name] || undefined;
}

function isPrivate(name: string): boolean {
  const prefixes = (setting("GONOPROXY") ?? setting("GOPRIVATE") ?? "").split(",").filter(Boolean);
  return prefixes.some((prefix) => picomatch.isMatch(name, [prefix, `${prefix.replace(/\/$/, "")}/**`]));
}

/** A proxy writes a capital as `!` and the small letter. */
function escaped(text: string): string {
  return encodeURI(text.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`));
}
