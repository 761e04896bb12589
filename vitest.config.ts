import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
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
