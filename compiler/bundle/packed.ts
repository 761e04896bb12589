/**
 * Keeps `opc.mjs` small and quick to start. Node reads all of a file's code before it runs any, but skips over text, so
 * the large packages that most commands never use go in as compressed text, and are unpacked when first imported.
 */
import { brotliCompressSync, constants } from "node:zlib";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";

const PACKED =
  /^(yaml|execa|unbash|node-fetch|fast-xml-parser|@dagrejs\/dagre|@secretlint\/secretlint-rule-.*|#scans\/syntax\/prism\.ts|@lezer\/(go|java|javascript|python|rust))$/;
/** The grammars must share one copy of these with the code that reads their trees. */
const SHARED = ["@lezer/common", "@lezer/highlight", "@lezer/lr"];

/** An expression that gives `content` back as a Buffer. */
export function packedBytes(content: Uint8Array): string {
  const packed = brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
  return `require("node:zlib").brotliDecompressSync(Buffer.from("${packed.toString("base64")}", "base64"))`;
}

/** `outputs` gains what each packed package was made of, for the licence notices. */
export function packPackages(options: BuildOptions, outputs: Metafile["outputs"]): Plugin {
  return {
    name: "packed",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: PACKED }, ({ path }) => ({ path, namespace: "packed" }));
      onLoad({ filter: PACKED, namespace: "packed" }, async ({ path }) => {
        const apart = { entryPoints: [path], outfile: `${path}.js`, external: SHARED, banner: {} };
        const { outputFiles, metafile } = await build({ ...options, ...apart, write: false, metafile: true });
        Object.assign(outputs, metafile.outputs);
        const imported = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map((one) => one.path));
        const shared = SHARED.filter((name) => imported.includes(name)).map((name) => `"${name}": require("${name}")`);
        const contents = `
          const shared = { ${shared.join(", ")} };
          const source = ${packedBytes(Buffer.from(`"use strict";${outputFiles[0]?.text}`))}.toString();
          const load = (name) => shared[name] ?? require(name);
          require("node:vm").compileFunction(source, ["module", "exports", "require"])(module, exports, load);`;
        return { contents, resolveDir: options.absWorkingDir };
      });
    },
  };
}
