import type { Road } from "../index.ts";
import type { RoadTables } from "../road.ts";
import { type Color, rgb565 } from "./color.ts";
import { screen } from "./context.ts";
import { BakeError, checkWhole } from "./error.ts";
import { instance } from "./instance.ts";

/** A sine that bends the road. */
export interface Curve {
  /** The distance after which it repeats, at 256 to a stripe: a power of two from 512 to 1,048,576. */
  period: number;
  /** How many pixels it moves the far end of the road, at its sharpest. */
  bend: number;
}

export interface RoadOptions {
  colors: {
    sky: Color;
    grass: Color;
    road: readonly [Color, Color];
    rumble: readonly [Color, Color];
    dash: Color;
  };
  /** One or two. */
  curves: readonly Curve[];
  /** The row of the horizon on level ground. A third of the way down by default. */
  horizon?: number;
  /** Half of the road's width at the bottom of the screen, in pixels. 55% of the screen's width by default. */
  halfWidth?: number;
  /** How many rows the steepest grade moves the horizon. 0 by default. */
  hillRows?: number;
}

/** From the eye to the bottom row: two and a half stripes. */
const DEPTH = 640;
/** The distance that a row stands for when the road is bent. Even steps give gentler curves than true depth. */
const DISTANCE_PER_ROW = 24;
const ROWS_PER_CURVATURE = 2;

function checkCurve({ period, bend }: Curve): void {
  if (!Number.isInteger(Math.log2(period)) || period < 512 || period > 2 ** 20) {
    throw new BakeError(`A curve's period must be a power of two from 512 to 1048576, not ${period}`);
  }
  if (!(Math.abs(bend) <= 2000)) throw new BakeError(`A curve's bend must be within ±2000 pixels, not ${bend}`);
}

/** The tables of an endless road that is bent by sines. */
export function road(options: RoadOptions): Road {
  const { colors, horizon = Math.floor(screen.height / 3), halfWidth = screen.width * 0.55, hillRows = 0 } = options;
  checkWhole("The number of curves", options.curves.length, 1, 2);
  checkWhole("horizon", horizon, 0, screen.height - 16);
  checkWhole("hillRows", hillRows, 0, horizon);
  checkWhole("halfWidth", Math.round(halfWidth), 1, 1000);
  const curves = [options.curves[0], options.curves[1] ?? { period: 512, bend: 0 }];
  curves.forEach(checkCurve);

  // With the horizon lifted, the road needs more rows to reach the bottom of the screen.
  const rows = screen.height - horizon;
  const nearness = Array.from({ length: rows + hillRows }, (_, row) => (row + 1) / rows);
  const stripeRow = (near: number): number[] => {
    const ahead = Math.round(DEPTH / near - DEPTH);
    // Where a row spans a whole stripe, dashes would only flicker.
    const dashed = DEPTH / (near * near * rows) < 128 ? 1 : 0;
    const width = (share: number): number => Math.max(1, Math.round(halfWidth * near * share));
    return [width(0.09), width(0.02), ahead & 511, (ahead * 2) & 511, dashed];
  };
  const allBend = Math.abs(curves[0].bend) + Math.abs(curves[1].bend) || 1;
  const tables: RoadTables = {
    horizon,
    rows,
    hillRows,
    depth: DEPTH,
    // Rounded here, so that the compiler has no tiny fraction to warn of.
    waves: curves.map(({ period, bend }) => ({ period, weight: Math.round((bend / allBend) * 65536) / 65536 })),
    halfWidthsQ16: Int32Array.from(nearness, (near) => halfWidth * near * 65536),
    stripes: Int16Array.from(nearness.flatMap(stripeRow)),
    config: Int32Array.from([
      ...curves.map(({ period }) => (360 * 2 ** 20) / period),
      ...curves.map(({ bend }) => (bend * 2 * 65536) / nearness.length ** 2),
      DISTANCE_PER_ROW,
      ROWS_PER_CURVATURE,
      rows - 1,
    ]),
    colors: Uint16Array.from([colors.sky, ...colors.road, ...colors.rumble, colors.dash], (color) => rgb565(color)),
    grass: rgb565(colors.grass),
  };
  return instance<Road>("Road", tables);
}
