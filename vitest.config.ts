import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    maxWorkers: 2,
    // These limits only catch a hang. Emulated boards are slow, and no test measures time.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
