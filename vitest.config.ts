import { dirname, join, relative, resolve } from "node:path";
import { configDefaults, defineConfig, type Plugin } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const root = import.meta.dirname;

/**
 * `npm test` has just built the package, so it tests the JavaScript that ships. Node then loads that itself, without
 * the getter that vitest puts on every imported name, which is costly in the twin and the emulator.
 */
const builtCode: Plugin = {
  name: "built code",
  enforce: "pre",
  resolveId(name, importer) {
    const file = importer && name.startsWith(".") ? relative(root, resolve(dirname(importer), name)) : "";
    const isBuilt = /^(bindings|boards|cli|compiler|device|emulator|sdk|sim|toolchain)\/.*\.ts$/.test(file);
    return isBuilt ? join(root, "dist", file.replace(/ts$/, "js")) : undefined;
  },
};

/** vitest starts with the largest files. These are short but run long, and would leave a core idle at the end. */
const SLOW = /tests\/(language\/(tables|library|random)|package\/install|compat\/games|games)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOW.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  plugins: process.env.STRIPLINE_BUILT ? [builtCode] : [],
  test: {
    include: ["tests/**/*.test.ts"],
    // Installing the package takes minutes and needs the npm registry, so it is left to `make installs` and .ci/run.
    exclude: [...configDefaults.exclude, ...(process.env.STRIPLINE_INSTALLS ? [] : ["tests/package/**"])],
    server: { deps: { external: [/\/dist\/.*\.js$/] } },
    maxWorkers: 2,
    sequence: { sequencer: SlowFirst },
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
