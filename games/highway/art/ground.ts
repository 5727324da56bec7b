// What lies on the ground or grows close to it. There is a lot of it on the screen, so each has few runs of colour.
import { type Color, hash, noise, Picture } from "stripline/bake";

/** A low bed of plants. `leaves` go from dark to bright. */
export function flowers(leaves: readonly Color[], petals: readonly Color[], seed: number): Picture {
  const picture = new Picture(60, 12);
  for (let i = 0; i < 5; i++) {
    const [x, tall] = [8 + i * 11, 6 + hash(i, 0, seed) * 5];
    picture.fillEllipse(x, 12, 8, tall, leaves[0]).fillEllipse(x - 1, 10, 5, tall - 3, leaves[1]);
  }
  for (let i = 0; i < 13; i++) {
    picture.fillEllipse(4 + i * 4.3, 3 + hash(i, 1, seed) * 6, 1.9, 1.4, petals[i % petals.length]);
  }
  return picture;
}

/** Blades that fan out from two roots: grass, ferns or agave. */
export function tufts(colors: readonly Color[], shade: Color): Picture {
  const picture = new Picture(48, 16);
  const plant = (x: number, size: number): void => {
    picture.fillEllipse(x + 1, 14.5, size * 0.8, 1.5, shade);
    for (const [i, lean] of [-1.1, 1.1, -0.55, 0.55, 0].entries()) {
      const [tipX, tipY] = [x + Math.sin(lean) * size, 14 - Math.cos(lean) * size];
      picture.line(x, 14, tipX, tipY, colors[Math.min(i >> 1, colors.length - 1)], { width: 1.7 });
    }
  };
  plant(13, 13);
  plant(38, 8);
  return picture;
}

export function stones([dark, light]: readonly Color[], shade: Color): Picture {
  const picture = new Picture(56, 8);
  for (const [i, size] of [4, 7, 3, 5].entries()) {
    const x = 5 + i * 14;
    picture.fillEllipse(x + 2, 7, size + 1, 1.4, shade).fillEllipse(x, 7, size, size * 0.9, dark);
    picture.fillEllipse(x - 1, 7 - size * 0.45, size * 0.6, size * 0.4, light);
  }
  return picture;
}

/** Level streaks, which read as waves, ripples of sand or lights on a wet road. */
export function ripples(colors: readonly Color[], seed: number): Picture {
  const picture = new Picture(64, 5);
  for (let y = 0; y < 5; y++) {
    const length = 12 + hash(y, 0, seed) * 28;
    picture.fillRect(hash(y, 1, seed) * (64 - length), y, length, 1, colors[y % colors.length]);
  }
  return picture;
}

/** The ragged shadow of leaves. It starts from column 0. */
export function dapple(color: Color, seed: number): Picture {
  return new Picture(64, 5, (x, y) =>
    noise(x / 6, y / 1.3, { seed }) > 0.12 + Math.abs(y - 2) * 0.14 + (x / 64) ** 3 * 0.8 ? color : undefined,
  );
}

/** The light under a lamp. `colors` go from the rim inward. */
export function pool(colors: readonly Color[]): Picture {
  const picture = new Picture(64, 8);
  for (const [i, color] of colors.entries()) picture.fillEllipse(32, 4, 32 - i * 9, 4 - i, color);
  return picture;
}

/** A marker by the road, with a band near its top. */
export function post(light: Color, dark: Color, band: Color): Picture {
  return new Picture(4, 16, (x, y) => (y > 1 && y < 5 ? band : x < 3 ? light : dark));
}

/** A petal, a leaf or a grain of sand in the wind. */
export function speck(light: Color, dark: Color): Picture {
  return new Picture(6, 5).line(1, 3, 4, 1, dark, { width: 3 }).line(1, 2, 3, 1, light, { width: 2 });
}

export function raindrop(color: Color): Picture {
  return new Picture(3, 18).line(2, 0, 0, 17, color);
}
