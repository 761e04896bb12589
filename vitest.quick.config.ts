/** `npm run test:quick`: the cheap tests of every layer. They start no agent CLI and no browser. */
import { defineConfig } from "vitest/config";
import full from "./vitest.config.ts";

const QUICK = [
  "layers",
  "protocol/*",
  "engine/*",
  "policy/{empty-vars,globs,keys,library,repository,safety}",
  "workspace/{evidence,stray-files}",
  "scans/{edits,secrets,stubs}",
  "runtime/{command-effects,formats,given-parts,journal,match}",
  "hosts/{agents,table,cursor}",
  "platforms/workflow",
  "hooks/{bundle,cursor,retry,stored-evidence}",
  "views/{drawing/drawing,terminal/columns,terminal/pieces}",
  "library/scenarios",
  "compiler/{cli/help,init/recognise,install/hook-entries,install/settings}",
  "compiler/language/{expressions,schemas,sources}",
  "end-to-end/docs/links",
];

export default defineConfig({ test: { ...full.test, include: QUICK.map((name) => `test/${name}.test.ts`) } });
