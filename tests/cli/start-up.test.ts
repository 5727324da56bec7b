import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { packageRoot } from "../../toolchain/desktop/paths.ts";

test("--help loads no package but the parser of arguments and the speller", () => {
  const { inputs } = buildSync({
    ...{ entryPoints: ["cli/main.ts"], absWorkingDir: packageRoot, platform: "node", format: "esm" },
    ...{ bundle: true, write: false, metafile: true, packages: "external", external: ["#typescript"] },
  }).metafile;
  const loaded = new Set(["cli/main.ts"]);
  for (const file of loaded) {
    for (const { path, kind } of inputs[file]?.imports ?? []) if (kind === "import-statement") loaded.add(path);
  }
  const packages = [...loaded].filter((name) => !inputs[name] && !name.startsWith("node:"));
  expect(packages.sort()).toEqual(["commander", "fastest-levenshtein"]);
});
