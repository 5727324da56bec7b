// Things that people built. Those with a side or an arm are drawn for the right of the road, and face left.
import { type Color, hash, Picture, shade } from "stripline/bake";
import { lettering } from "./lettering";

const WHITE = "#f8f4ec";
const INK = "#181428";

function centered(picture: Picture, words: Picture, x: number, y: number): Picture {
  return picture.blit(words, x - words.width / 2, y - words.height / 2);
}

/** Its arrows point left. */
export function chevrons(): Picture {
  const picture = new Picture(36, 34).fillRect(6, 18, 3, 16, "#606878").fillRect(27, 18, 3, 16, "#606878");
  return picture
    .fillRect(0, 0, 36, 19, INK)
    .fillRect(1, 1, 34, 17, (x, y) => ((x - Math.abs(y - 9) + 32) % 12 < 6 ? "#ffd020" : INK));
}

export function gantry(text: string): Picture {
  const picture = new Picture(168, 88);
  for (const x of [2, 158]) {
    picture.fillRect(x, 0, 8, 88, (px, y) => shade(Math.floor(y / 11) % 2 ? WHITE : "#e82838", px - x > 5 ? 0.65 : 1));
  }
  picture
    .fillRect(0, 2, 168, 26, INK)
    .fillRect(1, 3, 166, 24, (x, y) => ((Math.floor((x - 1) / 6) + Math.floor((y - 3) / 6)) % 2 ? WHITE : INK));
  picture.fillRect(19, 3, 130, 24, "#1848c0");
  return centered(picture, lettering(text, { cell: [2, 2], thickness: 3, colors: [WHITE, "#ffe040"] }), 84, 15);
}

export function billboard(): Picture {
  const picture = new Picture(64, 56).fillRect(10, 34, 4, 22, "#5c3820").fillRect(50, 34, 4, 22, "#5c3820");
  picture.fillRect(0, 0, 64, 38, WHITE).fillRect(2, 2, 60, 34, "#ff7090").fillCircle(46, 24, 11, "#ffe040");
  picture.fillRect(2, 22, 60, 14, (x, y) => (y > 25 + 2 * Math.sin(x / 4) ? "#1880d8" : undefined));
  return centered(
    picture,
    lettering("SURF", { cell: [2, 2], thickness: 3, colors: [WHITE], slant: 0.2, outline: INK }),
    32,
    14,
  );
}

export function sailboat(): Picture {
  return new Picture(36, 44)
    .fillPolygon(
      [
        [18, 0],
        [18, 35],
        [2, 35],
      ],
      (_, y) => (y > 20 && y < 26 ? "#e82838" : WHITE),
    )
    .fillPolygon(
      [
        [20, 5],
        [33, 35],
        [20, 35],
      ],
      "#c8d8f0",
    )
    .fillPolygon(
      [
        [0, 37],
        [36, 37],
        [30, 43],
        [5, 43],
      ],
      "#203878",
    )
    .fillRect(1, 43, 34, 1, WHITE);
}

export function lighthouse(): Picture {
  const picture = new Picture(44, 96).fillEllipse(22, 96, 22, 10, (x) => (x > 26 ? "#485068" : "#788098"));
  picture.fillPolygon(
    [
      [16, 20],
      [28, 20],
      [32, 88],
      [12, 88],
    ],
    (x, y) => shade(Math.floor((y - 20) / 14) % 2 ? "#e82838" : WHITE, x > 23 + (y - 20) / 30 ? 0.7 : 1),
  );
  picture.fillRect(17, 9, 10, 9, "#ffe040").fillRect(21, 9, 1, 9, INK).fillRect(13, 17, 18, 3, INK);
  return picture.fillPolygon(
    [
      [22, 0],
      [30, 9],
      [14, 9],
    ],
    "#e82838",
  );
}

/** It stands on column 33. */
export function streetLight(pole: Color, glow: Color): Picture {
  const picture = new Picture(36, 100).fillRect(32, 12, 2, 88, pole).fillRect(31, 84, 4, 16, pole);
  picture.line(32, 12, 27, 5, pole, { width: 2 }).line(27, 5, 8, 2, pole, { width: 2 });
  return picture.fillEllipse(8, 5, 7, 3, glow).fillEllipse(8, 5, 4, 1.5, WHITE).fillRect(2, 1, 13, 2, pole);
}

const GIRDER = ["#ff9858", "#c83838", "#701c40"];

export function bridgeTower(): Picture {
  const picture = new Picture(112, 150);
  for (const y of [8, 44, 84]) {
    picture
      .fillRect(8, y, 96, 11, GIRDER[1])
      .fillRect(8, y, 96, 1, GIRDER[0])
      .fillRect(8, y + 9, 96, 3, GIRDER[2]);
    for (let x = 19; x < 92; x += 11) picture.fillRect(x, y + 3, 7, 4, GIRDER[2]);
  }
  for (const x of [2, 99]) {
    picture.fillRect(x, 0, 11, 150, (px) => GIRDER[px - x < 2 ? 0 : px - x < 8 ? 1 : 2]);
    picture.fillRect(x - 2, 136, 15, 14, (px) => (px - x < 8 ? "#907080" : "#584060"));
  }
  return picture;
}

/** One of the upright cables that carry the bridge, with a rail post at its foot. */
export function hanger(height: number): Picture {
  const picture = new Picture(3, height).fillRect(1, 0, 1, height, GIRDER[1]).fillRect(0, 0, 3, 2, "#fff0b0");
  return picture.fillRect(0, height - 6, 3, 6, (x) => GIRDER[x]);
}

export function towerBlock(width: number, height: number, wall: Color, neon: Color, seed: number): Picture {
  const side = 14;
  const picture = new Picture(width, height).fillRect(side, 8, width - side, height, wall);
  picture.fillPolygon(
    [
      [0, 18],
      [side, 8],
      [side, height],
      [0, height],
    ],
    shade(wall, 0.6),
  );
  picture.fillRect(side + 8, 3, 14, 5, shade(wall, 0.6)).fillRect(side, 8, width - side, 2, neon);
  for (let y = 22; y < height - 20; y += 8) {
    const lit = (x: number): Color => {
      const chance = hash(x, y, seed);
      return chance < 0.42 ? "#ffd870" : chance < 0.55 ? "#88d8f8" : shade(wall, 0.6);
    };
    for (let x = side + 4; x < width - 6; x += 8) picture.fillRect(x, y, 5, 4, lit(x));
    for (const x of [2, 8]) if (hash(x, y, seed) < 0.5) picture.fillRect(x, y, 3, 4, "#b08848");
  }
  picture.fillRect(0, height - 16, width, 2, neon);
  return picture.fillRect(side + 4, height - 12, width - side - 8, 12, (x) => (x % 12 < 2 ? INK : "#fff0b0"));
}

export function neonSign(text: string, color: Color, border: Color): Picture {
  const words = lettering(text, { cell: [1.5, 2], thickness: 2, colors: [WHITE], outline: color });
  const width = words.width + 8;
  const picture = new Picture(width, 64).fillRect(width / 2 - 2, 24, 4, 40, "#484868");
  return centered(picture.fillRect(0, 0, width, 26, border).fillRect(2, 2, width - 4, 22, INK), words, width / 2, 13);
}
