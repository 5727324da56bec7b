import { CLOCK_HZ } from "../../boards/index.ts";
import type { GameProfile } from "../../device/bench/profile/index.ts";
import type { Build } from "../../toolchain/types.ts";

const MOST_ROWS = 12;

const whole = (value: number): string => Math.round(value).toLocaleString("en-US");

/** The first two columns are text, and the rest numbers. */
function table(head: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const shown = [head, ...rows.slice(0, MOST_ROWS)];
  const widths = head.map((_, column) => Math.max(...shown.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string => cell[column < 2 ? "padEnd" : "padStart"](widths[column]);
  const rest = rows.length > MOST_ROWS ? [`  and ${rows.length - MOST_ROWS} more, which --json lists`] : [];
  return ["", ...shown.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd()), ...rest];
}

export function describeProfile({ name, fps, target }: Build, profile: GameProfile): string {
  const budget = CLOCK_HZ / fps;
  const share = (cycles: number): string => `${((100 * cycles) / budget).toFixed(1)}%`;
  const collector = { name: "garbage collection", file: "", line: 0, busiestLine: 0, cycles: profile.collectorCycles };
  const functions = [...profile.functions, collector].filter(({ cycles }) => cycles > 0);
  const functionRows = functions
    .sort((a, b) => b.cycles - a.cycles)
    .map(({ name, file, line, cycles, busiestLine }) => [
      ...[name, file && `${file}:${line}`, whole(cycles), share(cycles)],
      file && target !== "c" ? `${busiestLine}` : "",
    ]);
  const callRows = profile.calls.map(({ name, file, line, count, callCycles, paintCycles }) => [
    ...[name, `${file}:${line}`, whole(callCycles + paintCycles), share(callCycles + paintCycles)],
    ...[count < 10 ? `${Number(count.toFixed(1))}` : whole(count), whole(paintCycles)],
  ]);
  return [
    `${name} with --target ${target}, on an emulated processor: cycles a frame, over a sample of ${profile.sampledFrames}`,
    `A frame has ${whole(budget)} cycles. Logic takes ${whole(profile.logicCycles)}, and drawing ${whole(profile.drawingCycles)}.`,
    ...table(["Function", "", "Cycles", "Of a frame", target === "c" ? "" : "Busiest line"], functionRows),
    ...table(["Engine call", "", "Cycles", "Of a frame", "Calls", "Painting"], callRows),
  ].join("\n");
}
