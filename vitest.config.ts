import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    maxWorkers: 2,
    // Loading and warming up the compiler and the emulator again for each file would double the time.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    env: { STRIPLINE_FIRMWARE: "", FIRMWARE_FOR_TESTS: process.env.STRIPLINE_FIRMWARE ?? "" },
    // These limits only catch a hang. Emulated boards are slow, and no test measures time.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
