/** `npm run build`: bundles opc itself into `dist/`. */
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { ts } from "ts-morph";
import { SOUND_FILE } from "../check/expressions/types/shipped.ts";
import { HELPERS_FILE } from "../emit/script/helpers.ts";
import { packagePath, readPackageFile } from "../package-files.ts";
import { writeBundleHash } from "../store/fingerprint.ts";
import { splitEngine } from "./engine.ts";
import { licenceNotices } from "./notices.ts";
import { packPackages } from "./packed.ts";
import { inlinePrism } from "./prism.ts";
import { soundLibraryExpressions } from "./sound-expressions.ts";
import { bundleVendor } from "./vendor.ts";

const COMMON: BuildOptions = {
  absWorkingDir: packagePath("."),
  bundle: true,
  platform: "node",
  target: "node20.19",
  format: "esm",
  logLevel: "warning",
  plugins: [inlinePrism],
  // The `main` of jsonc-parser is a UMD file, whose `require` calls no bundler can follow.
  mainFields: ["module", "main"],
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
};

/** The NUL makes spelling checkers and whitespace fixers take minified code for binary, and leave it alone. */
const HOOK_HEADER = "/* Built by opc; do not edit. \0 */";

/** Loading these takes longer than judging a call, and most calls need none, so they load at their first use. */
const LAZY_MODULES = `"use strict";
require = ((load) => (name) =>
  /^node:(crypto|child_process|os)$/.test(name) ? new Proxy({}, { get: (_, key) => load(name)[key] }) : load(name))(require);`;

/** `packs` has its large packages compressed. */
type Standalone = BuildOptions & { packs?: true };

/** Each is one file that carries its own licence notices, and is copied into users' projects. */
const STANDALONE: Record<string, Standalone> = {
  "dist/runtime/opc.mjs": { entryPoints: ["dist-templates/cli/main.ts"], packs: true },
  "dist/runtime/hook": {
    entryPoints: ["dist-templates/hooks/main.ts"],
    // Started directly in a project of `"type": "module"`, it is an ES module and has no `require`.
    banner: { js: `${HOOK_HEADER}\n((require) => {` },
    footer: { js: '})(typeof require === "function" ? require : process.getBuiltinModule);' },
  },
  "dist/runtime/hook-code": {
    entryPoints: ["dist-templates/hooks/respond.ts"],
    banner: { js: `${HOOK_HEADER}\n${LAZY_MODULES}` },
  },
  "dist/runtime/vet": { entryPoints: ["dist-templates/hooks/vet/main.ts"], banner: { js: HOOK_HEADER } },
};

/** Node checks a literal `\p{…}` even in code that never runs. */
const LAZY_PATTERNS = { "regexp-unicode-property-escapes": false };

/** Node loads its own modules only once they are required. */
const QUICK_TO_START: BuildOptions = {
  format: "cjs",
  minify: true,
  // A template literal would keep its line ends, whose trailing spaces a pre-commit hook may strip.
  supported: { ...LAZY_PATTERNS, "template-literal": false },
};

/** Split, so that a command loads only the code it needs. The package is left with no dependency to install. */
async function bundlePackage(): Promise<void> {
  const entryPoints = { opc: "compiler/cli/main.ts", api: "compiler/api.ts" };
  const vendor = await bundleVendor(COMMON);
  const options = { entryPoints, outdir: "dist", splitting: true, plugins: [vendor.plugin, inlinePrism] };
  const { metafile } = await build({ ...COMMON, ...options, supported: LAZY_PATTERNS, metafile: true });
  const outputs = { ...metafile.outputs, ...vendor.metafile.outputs };
  writeFileSync(packagePath("dist/THIRD-PARTY-NOTICES.txt"), licenceNotices({ ...metafile, outputs }));
  writeFileSync(packagePath("dist/api.d.ts"), ts.transpileDeclaration(readPackageFile(entryPoints.api), {}).outputText);
}

/** A fleet's worker bundles these once more, with the version of Temporal's library that it has. */
function bundleWorkflows(): Promise<unknown> {
  const files = { entryPoints: ["dist-templates/fleet/temporal/workflows.ts"], outfile: "dist/fleet-workflows.js" };
  return build({ ...COMMON, ...files, banner: {}, external: ["@temporalio/workflow"], tsconfig: "tsconfig.json" });
}

async function bundleStandalone([outfile, { packs, ...own }]: [string, Standalone]): Promise<void> {
  const options = { ...COMMON, ...QUICK_TO_START };
  const packed: Metafile["outputs"] = {};
  const plugins = packs ? [inlinePrism, packPackages(options, packed)] : [inlinePrism];
  const { metafile } = await build({ ...options, ...own, plugins, outfile, metafile: true });
  if (!Object.keys(metafile.inputs).some((path) => path.includes("node_modules/"))) return;
  const notices = licenceNotices({ ...metafile, outputs: { ...metafile.outputs, ...packed } });
  appendFileSync(packagePath(outfile), `/*\n${notices.replaceAll("*/", "* /")}*/\n`);
}

/** What the board's pages run. */
const BOARD_SCRIPT: Standalone = {
  entryPoints: ["dist-templates/board/browser/main.ts"],
  platform: "browser",
  target: "es2022",
  format: "iife",
  banner: {},
};

rmSync(packagePath("dist"), { recursive: true, force: true });
mkdirSync(packagePath("dist"));
writeFileSync(packagePath(HELPERS_FILE), JSON.stringify(splitEngine()));
await Promise.all([
  bundlePackage(),
  bundleWorkflows(),
  ...Object.entries({ ...STANDALONE, "dist/board.js": BOARD_SCRIPT }).map(bundleStandalone),
]);
writeFileSync(packagePath(SOUND_FILE), JSON.stringify(await soundLibraryExpressions()));
writeBundleHash();
