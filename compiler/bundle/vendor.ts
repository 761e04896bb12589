/** What is large and needed by every compilation, each as a file of its own that `loadCached` can load. */
import { readdirSync } from "node:fs";
import standalone from "ajv/dist/standalone/index.js";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { type FileKind, shapeOf } from "../load/schemas.ts";
import { newAjv } from "../load/validators.ts";
import { packagePath } from "../package-files.ts";

const PACKAGES = ["acorn", "handlebars", "ts-morph", "yaml"];
const VALIDATORS = "validators";

/** Writes them to `dist/vendor/`. The plugin leads imports of them there. */
export async function bundleVendor(common: BuildOptions): Promise<{ plugin: Plugin; metafile: Metafile }> {
  const { metafile } = await build({
    ...common,
    entryPoints: [...PACKAGES, VALIDATORS].map((name) => ({ in: name, out: name })),
    outdir: "dist/vendor",
    // The hash reaches the compiler's fingerprint through the chunks that load these.
    entryNames: "[name]-[hash]",
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    banner: {},
    minify: true,
    metafile: true,
    plugins: [standIn(new RegExp(`^${VALIDATORS}$`), validatorsCode)],
  });
  const plugin = standIn(new RegExp(`^(${PACKAGES.join("|")}|\\./${VALIDATORS}\\.ts)$`), (imported) => {
    const name = PACKAGES.includes(imported) ? imported : VALIDATORS;
    const file = Object.keys(metafile.outputs).find((path) => path.startsWith(`dist/vendor/${name}-`));
    return `module.exports = require("./load-cached.ts").loadCached(${JSON.stringify(file)});`;
  });
  return { plugin, metafile };
}

/** Puts generated code in the place of the imports that match. */
function standIn(filter: RegExp, codeOf: (imported: string) => string): Plugin {
  return {
    name: "vendor",
    setup({ onResolve, onLoad }) {
      onResolve({ filter }, ({ path }) => ({ path, namespace: "vendor" }));
      onLoad({ filter, namespace: "vendor" }, ({ path }) => ({
        contents: codeOf(path),
        resolveDir: packagePath("compiler/bundle"),
      }));
    },
  };
}

/** `load/validators.ts`, with every schema compiled. */
function validatorsCode(): string {
  const ajv = newAjv({ source: true });
  const files = readdirSync(packagePath("schemas")).filter((file) => !file.startsWith("common."));
  const keys = Object.fromEntries(files.sort().map((file) => [file.replace(".schema.json", ""), file]));
  for (const [kind, key] of Object.entries(keys)) ajv.addSchema(shapeOf(kind as FileKind), key);
  return `${standalone.default(ajv, keys)}\nexports.validatorOf = (kind) => exports[kind];`;
}
