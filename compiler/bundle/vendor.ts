/** The large packages that every compilation needs, each as a file of its own that `loadCached` can load. */
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { packagePath } from "../package-files.ts";

const PACKAGES = ["acorn", "ajv", "handlebars", "ts-morph", "yaml"];

/** Writes them to `dist/vendor/`. The plugin leads imports of them there. */
export async function bundleVendor(common: BuildOptions): Promise<{ plugin: Plugin; metafile: Metafile }> {
  const { metafile } = await build({
    ...common,
    entryPoints: PACKAGES.map((name) => ({ in: name, out: name })),
    outdir: "dist/vendor",
    // V8 holds a cache only against the length of its source, so the name has to tell versions apart.
    entryNames: "[name]-[hash]",
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    banner: {},
    minify: true,
    metafile: true,
  });
  const fileOf = (name: string): string | undefined =>
    Object.keys(metafile.outputs).find((path) => path.startsWith(`dist/vendor/${name}-`));
  const plugin: Plugin = {
    name: "vendor",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: new RegExp(`^(${PACKAGES.join("|")})$`) }, ({ path }) => ({ path, namespace: "vendor" }));
      onLoad({ filter: /./, namespace: "vendor" }, ({ path }) => ({
        contents: `module.exports = require("./load-cached.ts").loadCached(${JSON.stringify(fileOf(path))});`,
        resolveDir: packagePath("compiler/bundle"),
      }));
    },
  };
  return { plugin, metafile };
}
