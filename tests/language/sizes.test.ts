// STRIPLINE_LARGE=1 runs these at the sizes that docs/language.md names.

import { expect, test } from "vitest";
import { explainRefusal } from "../../compiler/front/checks/bytecode.ts";
import { addBoardFiles } from "../../toolchain/index.ts";
import { LARGE } from "../support/large.ts";
import { compileFolder, compileText, withFiles } from "./support.ts";
import { runInNode, targets } from "./targets.ts";

const [ELEMENTS, CASES] = LARGE ? [50_000, 2000] : [2304, 600];

const repeat = (count, make, between = ", ") => Array.from({ length: count }, (_, index) => make(index)).join(between);
const noise = (index) => (index * 7919 + (index >> 3) * 31) % 251;
const checksum = (items, number = "item") =>
  `{ let sum = 0; for (const item of ${items}) sum = (sum * 31 + ${number}) % 1000003; console.log(sum); }`;

const programs = {
  literals: `
    const tiles = [${repeat(ELEMENTS, noise)}];
    const place = (at: number, tile: number) => { tiles[at] = tile; };
    place(3, 255); place(4, tiles[9]);
    const heights = [${repeat(ELEMENTS, (index) => noise(index) / 4)}];
    const walls = [${repeat(ELEMENTS, (index) => noise(index) % 3 === 0)}];
    const marks = [${repeat(ELEMENTS, (index) => `"${"#.o"[noise(index) % 3]}"`)}];
    const rows = [${repeat(48, (y) => `[${repeat(48, (x) => noise(x * y) - 99)}]`)}];
    const [signed, any] = [[${repeat(1100, noise)}], [${repeat(1100, (index) => noise(index + 1))}]];
    signed[0] = -1; any[0] = rows.length * 5000;
    const spawns = [${repeat(200, (index) => `{ x: ${noise(index)}, kind: "${"ab"[index % 2]}" }`)}];
    ${["tiles", "signed", "any", "rows[7]"].map((name) => checksum(name, "item + 99")).join("\n")}
    ${checksum("heights", "Math.floor(item * 4)")} ${checksum("walls", "(item ? 1 : 0)")}
    ${checksum("marks", "item.charCodeAt(0)")} ${checksum("spawns", "item.x + item.kind.length")}
    console.log(marks.slice(0, 4), walls.indexOf(false), tiles.slice(2, 6));`,
  "a switch": `
    let a = 0, b = 1;
    function step(n: number): void {
      switch (n) {
        ${repeat(CASES, (index) => `case ${index * 3}: a = (a + b * ${noise(index)}) % 9973; b ^= ${index}; ${index % 7 ? "break;" : ""}`, "\n")}
        default: a++;
      }
    }
    for (let n = -1; n < ${CASES * 3}; n += 5) step(n);
    console.log(a, b);`,
  "a long loop": `
    function mix(n: number): number {
      let a = 1, b = 2;
      for (let turn = 0; turn < n; turn++) {
        ${repeat(CASES, (index) => (index % 3 ? `a = (a * ${noise(index)} + b + n) % 9973;` : `if (a === ${index}) continue; else b = (b + a) & 1023;`), "\n")}
      }
      return a + b;
    }
    console.log(mix(3), mix(4));`,
};

const quick = targets.filter(({ name, skip }) => !skip && !name.includes("firmware"));

test.each(Object.entries(programs).filter(([name]) => LARGE || name !== "a switch"))(
  "large code runs everywhere: %s",
  (_, code) =>
    withFiles({ "main.ts": code }, async (folder) => {
      const game = await compileFolder(folder, { target: "bytecode" });
      const output = runInNode(folder);
      for (const { name, run } of quick) expect(await run(game), name).toEqual({ output });
    }),
);

test.each([
  ["brackets", `${"(".repeat(5000)}n${")".repeat(5000)}`],
  ["a sum", repeat(20_000, () => "n", " + ")],
])("what is nested too deeply is refused at its line: %s", async (_, value) => {
  const failure = compileText(`let n = 1;\n\nconsole.log(${value});\nn++;`);
  await expect(failure).rejects.toThrow(/main.ts:3:\d+: error: This is nested too deeply/);
});

test("what bytecode cannot hold is refused at its line", async () => {
  const names = (make) => repeat(300, (index) => make(`a${index}`, `a${(index + 1) % 300}`));
  const code = `let n = 1;
    function turn(${names((name) => `${name}: number`)}): number { return a0 > 9 ? turn(${names((_, next) => `${next} - 1`)}) : a1; }
    export function update(): void { console.log(turn(${names(() => "n++")})); }`;
  const game = await compileText(code);
  await expect(addBoardFiles(game, "bytecode")).rejects.toThrow(/main.ts:2:\d+: error: .* 255 arguments at most/);
  const { message } = explainRefusal(
    game.program,
    "Traceback (most recent call last):\nRuntimeError: bytecode overflow\n",
  );
  expect(message).toMatch(/main.ts:[23]:\d+: error: This is too large to compile to bytecode/);
  expect(message).not.toContain("Traceback");
});
