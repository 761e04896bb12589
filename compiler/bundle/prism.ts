import { brotliCompressSync, constants } from "node:zlib";
import type { Plugin } from "esbuild";
import { prismBinary } from "#scans/syntax/prism-binary.ts";

/** Puts Ruby's parser into the bundle, compressed, so that one file can scan with nothing installed. */
export const inlinePrism: Plugin = {
  name: "prism",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]prism-binary\.ts$/ }, () => {
      const packed = brotliCompressSync(prismBinary(), { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
      const bytes = `Buffer.from("${packed.toString("base64")}", "base64")`;
      return {
        contents: `import { brotliDecompressSync } from "node:zlib";
          export const prismBinary = () => brotliDecompressSync(${bytes});`,
      };
    });
  },
};
