/** `npm run build`: bundles opc itself into `dist/`. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { HELPERS_FILE } from "../emit/script/helpers.ts";
import { packagePath } from "../package-files.ts";
import { splitEngine } from "./engine.ts";

const COMMON: BuildOptions = {
  absWorkingDir: packagePath("."),
  bundle: true,
  platform: "node",
  target: "node20.19",
  format: "esm",
  logLevel: "warning",
  // The `main` of jsonc-parser is a UMD file, whose `require` calls no bundler can follow.
  mainFields: ["module", "main"],
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
};

const BUNDLES: (Omit<BuildOptions, "entryPoints"> & { entryPoints: Record<string, string> })[] = [
  // Split, so that a command loads only the code it needs.
  { entryPoints: { opc: "compiler/cli/main.ts" }, outdir: "dist", splitting: true, external: ["ts-morph"] },
  // These two are copied into users' projects, so each is one file.
  {
    entryPoints: { opc: "dist-templates/runtime/main.ts" },
    outdir: "dist/runtime",
    outExtension: { ".js": ".mjs" },
    minify: true,
  },
  {
    entryPoints: { hook: "dist-templates/runtime/hooks/main.ts" },
    outdir: "dist/runtime",
    outExtension: { ".js": ".cjs" },
    // It runs before tool calls, and Node starts CommonJS sooner.
    format: "cjs",
    banner: {},
    minify: true,
  },
];

rmSync(packagePath("dist"), { recursive: true, force: true });
mkdirSync(packagePath("dist"));
writeFileSync(packagePath(HELPERS_FILE), JSON.stringify(splitEngine()));
await Promise.all(BUNDLES.map((bundle) => build({ ...COMMON, ...bundle })));
