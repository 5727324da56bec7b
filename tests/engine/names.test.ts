/** A kernel and its twin have the same file name, and the same functions in the same order. */
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { expect, test } from "vitest";
import { camelCase } from "../../bindings/index.ts";
import { packageRoot } from "../../toolchain/desktop/paths.ts";

/** Strips, waiting and inner loops are the board's short cuts. The twin has none, which is how it checks them. */
const BOARD_ONLY = {
  arith: ["mul64", "umul64", "udiv64"],
  changes: ["findChanges"],
  command: ["coverRows", "listCommand"],
  frame: ["wait", "frameShow"],
  interpolator: ["pop", "lane"],
  list: ["binsAppend", "binsCover", "binsExtend"],
  mixer: ["mixerReset"],
  raycast: ["castRay", "followFace", "measureWalls"],
  replay: ["stripDraw"],
  resource: ["resourceTouch"],
  road: ["drawRoadRows", "copyRoadRows"],
  sort: ["sort"],
  span: ["fill", "mixPairs", "paint", "flatFrom", "colorUnder"],
  sprites: ["drawStamps", "blitAny"],
  texels: ["fitColumns", "drawPlain"],
  vspans: ["clipSpans"],
  walls: ["wallBand"],
  waves: ["pulseLoop", "triangleLoop", "sawLoop", "sineLoop", "noiseLoop", "recordingLoop", "unpack"],
};
/** What holds the twin together, and its check of sources. */
const TWIN_ONLY = ["calls", "dispatch", "index", "sound-state", "sources", "state", "types"];

function sources(folder, extension) {
  const files = readdirSync(join(packageRoot, folder)).filter((file) => file.endsWith(extension));
  const read = (file) => readFileSync(join(packageRoot, folder, file), "utf8");
  return new Map(files.map((file) => [parse(file).name.replaceAll("_", "-"), read(file)]));
}

const kernels = sources("engine-c/src", ".c");
const twins = sources("sim/engine", ".ts");

test("every twin has a kernel or a header of its name", () => {
  const headers = sources("engine-c/include", ".h");
  expect([...twins.keys()].filter((name) => !kernels.has(name) && !headers.has(name)).sort()).toEqual(TWIN_ONLY);
});

test.each([...kernels.keys()])("%s has its twin's functions, in the same order", (name) => {
  const defined = [...kernels.get(name).matchAll(/^([a-zA-Z_][^=;{}\n]*?)\b(\w+)\([^;{}()]*\) \{$/gm)].map(
    ([, prefix, own]) => ({ name: camelCase(own.replace(/^sl_/, "")), isPublic: !/static|SL_INLINE/.test(prefix) }),
  );
  const names = [...new Set(defined.map(({ name }) => name))];
  const twin = [...(twins.get(name) ?? "").matchAll(/^(?:export const|(?:export )?function) (\w+)/gm)].map(
    ([, own]) => own,
  );
  const lacking = defined.filter(({ name, isPublic }) => isPublic && !twin.includes(name)).map(({ name }) => name);
  expect(defined.length).toBeGreaterThan(0);
  expect(lacking).toEqual(BOARD_ONLY[name] ?? []);
  expect(twin.filter((own) => names.includes(own))).toEqual(names.filter((own) => twin.includes(own)));
});
