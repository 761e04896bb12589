import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Most tests start real processes. These limits only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
