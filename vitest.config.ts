import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

// test/hosts has a package.json of its own, which hides these aliases from the files there.
const alias = Object.entries(manifest.imports).map(([name, path]) => ({
  find: name.replace("/*", ""),
  replacement: fileURLToPath(new URL(path.replace("/*", ""), import.meta.url)),
}));

export default defineConfig({
  resolve: { alias },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/fresh-build.ts", "test/support/state-folder.ts"],
    // The default keeps one core free, which on two cores is half.
    maxWorkers: availableParallelism(),
    // Most tests start real processes. These limits only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
