// Plants and rocks. All are lit from the upper left.
import { type Color, hash, noise, type Paint, Picture, type Point, seededRandom } from "stripline/bake";

/** Picks from colours ordered dark to bright. */
export function tone(colors: readonly Color[], light: number): Color {
  return colors[Math.max(0, Math.min(colors.length - 1, Math.floor(light * colors.length)))];
}

/** Shades an upright round shape of the given half-width. */
function rounded(center: number, half: number, colors: readonly Color[]): Paint {
  return (x) => tone(colors, 0.55 - (x + 0.5 - center) / (2 * half));
}

function frond(picture: Picture, [x, y]: Point, angle: number, length: number, colors: readonly Color[]): void {
  const spine = (t: number): Point => [
    x + Math.cos(angle) * length * t,
    y - Math.sin(angle) * length * t + length * 0.55 * t * t,
  ];
  for (let step = 1; step <= 8; step++) {
    const [from, to] = [spine((step - 1.3) / 8), spine(step / 8)];
    const drop = 9 * Math.sin((Math.PI * (step + 1)) / 10.5);
    picture.fillPolygon([from, to, [to[0] + Math.cos(angle), to[1] + drop]], colors[0]);
  }
  for (let step = 1; step <= 8; step++) {
    const [from, to] = [spine((step - 1) / 8), spine(step / 8)];
    picture.line(from[0], from[1], to[0], to[1], colors[1], { width: 3.6 - step * 0.28 });
  }
}

/** It leans to the left, and stands on column 52. */
export function palm(): Picture {
  const picture = new Picture(76, 118);
  for (let y = 26; y < 118; y++) {
    const along = (y - 26) / 92;
    const [center, half] = [38 + 14 * Math.sin(along * 1.5), 2 + along ** 3 * 2.2];
    const bark = y % 6 < 1 ? ["#5c3820", "#5c3820", "#946038"] : ["#5c3820", "#946038", "#d0a060"];
    picture.fillRect(center - half, y, 2 * half, 1, rounded(center, half, bark));
  }
  const crown: Point = [38, 25];
  for (const angle of [-0.35, 3.5, 0.75, 2.35]) frond(picture, crown, angle, 28, ["#0c4830", "#14683c"]);
  for (const angle of [0.2, 1.15, 2.9]) frond(picture, crown, angle, 36, ["#14683c", "#2c9c40"]);
  for (const angle of [0.62, 1.85, 2.5]) frond(picture, crown, angle, 35, ["#208840", "#7cd048"]);
  return picture.fillCircle(36, 30, 2.5, "#5c3820").fillCircle(41, 31, 2.5, "#946038");
}

/** A heap of leafy balls inside an ellipse. */
function foliage(picture: Picture, [x, y]: Point, [rx, ry]: Point, colors: readonly Color[], seed: number): Picture {
  const random = seededRandom(seed);
  const radius = Math.min(rx, ry) * 0.42;
  picture.fillEllipse(x, y + 2, rx - radius / 2, ry - radius / 2, colors[0]);
  for (let i = 0; i < 16; i++) {
    const [angle, reach] = [i * 2.4, Math.sqrt(1 - i / 16)];
    const [cx, cy] = [x + Math.cos(angle) * (rx - radius) * reach, y + Math.sin(angle) * (ry - radius) * reach];
    const base = 0.5 - ((cx - x) / rx) * 0.18 - ((cy - y) / ry) * 0.34;
    picture.fillEllipse(cx, cy, radius * (1 + random() * 0.15), radius * 0.9, (px, py) =>
      tone(
        colors,
        base - ((px - cx) * 0.5 + (py - cy)) / (radius * 3.2) + (noise(px / 3, py / 2, { seed }) - 0.5) * 0.2,
      ),
    );
  }
  return picture;
}

export function bush(colors: readonly Color[], blossom?: Color): Picture {
  const picture = foliage(new Picture(48, 24), [24, 17], [23, 16], colors, 3);
  if (blossom !== undefined) picture.tint((x, y) => (hash(x >> 1, y >> 1, 5) < 0.07 ? blossom : undefined));
  return picture;
}

export function maple(colors: readonly Color[]): Picture {
  const picture = new Picture(68, 84);
  const bark = rounded(34, 4, ["#382418", "#644028"]);
  picture.fillPolygon(
    [
      [31, 40],
      [37, 40],
      [37, 76],
      [41, 84],
      [27, 84],
      [31, 76],
    ],
    bark,
  );
  picture.line(33, 66, 22, 52, "#644028", { width: 3 }).line(35, 62, 46, 50, "#382418", { width: 3 });
  return foliage(picture, [34, 30], [32, 29], colors, 8);
}

export function pine(): Picture {
  const picture = new Picture(56, 120).fillRect(25, 96, 6, 24, rounded(28, 3, ["#382418", "#644028"]));
  const needles = ["#0a2c28", "#124834", "#1e6c40", "#4c9848"];
  for (let tier = 6; tier >= 0; tier--) {
    const [top, half, tall] = [tier * 12.5, 7 + tier * 3.4, 19 + tier * 1.8];
    const teeth = 3 + tier;
    const hem = Array.from({ length: 2 * teeth + 1 }, (_, i): Point => {
      const across = i / teeth - 1;
      return [28 + across * half, top + tall - (i % 2) * 4 - across * across * 3];
    });
    picture.fillPolygon([[28, top], ...hem], (x, y) =>
      tone(needles, (y - top) / tall - 0.28 + (tier === 0 ? 0.2 : 0) - (x - 28) / (half * 2.6)),
    );
  }
  return picture;
}

export function cactus(): Picture {
  const picture = new Picture(40, 72);
  const skin = ["#1c4c30", "#347838", "#6cac48", "#347838"];
  picture.line(7, 44, 20, 46, "#347838", { width: 7 }).line(20, 35, 32, 33, "#1c4c30", { width: 7 });
  picture
    .line(6, 24, 6, 42, rounded(6.5, 3.5, skin), { width: 7 })
    .line(33, 14, 33, 31, rounded(33.5, 3.5, skin), { width: 7 });
  return picture.line(19.5, 5, 19.5, 72, rounded(20, 5, skin), { width: 10 });
}

export function boulder([dark, middle, light]: readonly Color[]): Picture {
  return new Picture(48, 28)
    .fillPolygon(
      [
        [0, 28],
        [4, 13],
        [15, 2],
        [30, 0],
        [41, 9],
        [48, 28],
      ],
      dark,
    )
    .fillPolygon(
      [
        [1, 26],
        [4, 13],
        [15, 2],
        [30, 0],
        [33, 11],
        [27, 25],
      ],
      middle,
    )
    .fillPolygon(
      [
        [5, 13],
        [15, 2],
        [30, 0],
        [32, 8],
        [17, 12],
      ],
      light,
    );
}

const SANDSTONE = ["#58202c", "#84302c", "#b44c30", "#dc7438", "#f4a858"];

/** Layered rock between two ragged edges, which are given for each share of the height. */
function strata(picture: Picture, edges: (down: number) => Point, seed: number): Picture {
  for (let y = 0; y < picture.height; y++) {
    const layer = Math.floor(y / 7 + noise(y / 9, 0, { seed }));
    const [left, right] = edges(y / picture.height).map((edge, side) => edge + hash(layer, side, seed) * 4 - 2);
    const band = [0.1, -0.06, 0.02][layer % 3];
    picture.fillRect(left, y, right - left, 1, (x) => {
      const flute = noise(x / 7, Math.floor(y / 3) / 14, { seed }) - 0.5;
      return tone(SANDSTONE, y < 3 ? 1 : 0.82 - ((x - left) / (right - left)) * 0.68 + flute * 0.4 + band);
    });
  }
  return picture;
}

export function butte(width: number, height: number, seed: number): Picture {
  const half = (down: number): number => (width / 2 - 2) * (0.52 + down * 0.12 + Math.max(0, down - 0.66) * 1.05);
  return strata(new Picture(width, height), (down) => [width / 2 - half(down), width / 2 + half(down)], seed);
}

/** A bridge of rock. The road fits through the middle three fifths. */
export function arch(): Picture {
  const rock = strata(new Picture(150, 84), (down) => [2 + 26 * (1 - down) ** 3, 148 - 34 * (1 - down) ** 3], 4);
  const inside = (x: number, y: number): number =>
    Math.abs((x - 75) / 47) ** 3 + ((84 - y) / 62) ** 3 + hash(Math.floor(y / 5), 0, 2) * 0.08;
  return rock.map((color, x, y) => (inside(x, y) < 1 ? [0, 0, 0, 0] : inside(x, y) < 1.28 ? SANDSTONE[0] : color));
}

export function birch(colors: readonly Color[]): Picture {
  const picture = new Picture(40, 100).fillRect(18, 40, 4, 60, (x, y) =>
    y % 9 < 2 && x < 20 === y % 18 < 9 ? "#383838" : x < 21 ? "#f0f0e0" : "#a8b0a8",
  );
  return foliage(picture, [20, 30], [19, 29], colors, 5);
}

/** Two trees whose crowns meet over the road. Their trunks are 47 columns from the middle. */
export function bower(colors: readonly Color[]): Picture {
  const half = new Picture(66, 76).line(18, 75, 20, 36, rounded(19, 3, ["#382418", "#644028"]), { width: 5 });
  half.line(20, 42, 44, 20, "#382418", { width: 3 });
  foliage(foliage(half, [52, 14], [24, 13], colors, 2), [22, 22], [21, 18], colors, 6);
  return new Picture(132, 76).blit(half, 0, 0).blit(half.flipX(), 66, 0);
}
