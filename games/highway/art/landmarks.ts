// The large things that tell one part of a scene from the next. Those with a side face left.
import { type Color, hash, mix, Picture, shade } from "stripline/bake";

const WHITE = "#f8f4ec";
const INK = "#181428";
const GLASS = "#3878b8";
const CARNIVAL = ["#e82838", "#ffe040", "#28a8f0", WHITE, "#ff7090", "#38c868"];

export function hotel(wall: Color, trim: Color, floors: number): Picture {
  const height = floors * 10 + 26;
  const picture = new Picture(64, height).fillRect(0, 14, 14, height, mix(wall, "#405890", 0.4));
  picture.fillRect(14, 12, 50, height, wall).fillRect(28, 4, 22, 8, wall).fillRect(12, 11, 52, 2, WHITE);
  for (let y = 17; y < height - 14; y += 10) {
    picture.fillRect(17, y, 45, 5, (x) => ((x - 17) % 9 < 7 ? GLASS : undefined)).fillRect(4, y + 1, 6, 4, "#284878");
    picture.fillRect(12, y + 5, 52, 2, WHITE);
  }
  picture.fillRect(36, 0, 6, height, trim).fillRect(17, height - 8, 44, 8, "#284878");
  return picture.fillRect(12, height - 12, 52, 4, (x) => (x % 8 < 4 ? trim : WHITE));
}

export function grandstand(): Picture {
  const picture = new Picture(72, 52).fillRect(2, 8, 68, 44, "#384068");
  for (let tier = 0; tier < 4; tier++) {
    const y = 18 + tier * 7;
    for (let x = 4 + (tier % 2) * 2; x < 66; x += 5) {
      const shirt = CARNIVAL[Math.floor(hash(x, tier) * CARNIVAL.length)];
      picture.fillRect(x, y + 2, 4, 4, shirt).fillRect(x + 1, y, 2, 2, hash(x, tier, 1) < 0.6 ? "#f0b888" : "#986040");
    }
  }
  picture.fillRect(0, 45, 72, 7, WHITE).fillRect(0, 47, 72, 3, "#1848c0");
  picture.fillRect(0, 8, 2, 40, WHITE).fillRect(70, 8, 2, 40, WHITE);
  for (const x of [1, 33, 64]) picture.fillRect(x, 0, 1, 8, WHITE).fillRect(x + 1, 0, 6, 4, "#ffe040");
  return picture.fillRect(0, 7, 72, 7, (x) => (x % 12 < 6 ? "#e82838" : WHITE));
}

/** A string of pennants from one side of the road to the other. */
export function bunting(): Picture {
  const picture = new Picture(132, 70).fillRect(0, 0, 2, 70, WHITE).fillRect(130, 0, 2, 70, WHITE);
  const sag = (x: number): number => 11 - 11 * ((x - 66) / 66) ** 2;
  for (let x = 2; x < 130; x++) {
    const along = (x - 3) % 9;
    picture.fillRect(x, sag(x), 1, 9 - Math.abs(along - 4) * 2, CARNIVAL[Math.floor((x + 6) / 9) % CARNIVAL.length]);
  }
  return picture;
}

export function parasol(color: Color): Picture {
  const picture = new Picture(32, 28).fillRect(15, 8, 1, 20, "#946038").fillRect(18, 26, 13, 2, color);
  return picture.fillEllipse(16, 11, 16, 11, (x, y) =>
    y > 10 ? undefined : Math.floor(((x - 15.5) / (y + 4)) * 2.4 + 8.5) % 2 ? WHITE : color,
  );
}

/** A pitched roof over a door and a window: a hut on the beach, or a cabin in the woods. */
export function hut(wall: Color, stripe: Color, roof: Color): Picture {
  const picture = new Picture(40, 38);
  const ridge = (x: number): number => Math.abs(x - 19.5) * 0.7;
  picture.fillRect(4, 0, 32, 38, (x, y) => (y < ridge(x) ? undefined : y % 6 < 3 ? wall : stripe));
  picture.fillRect(0, 0, 40, 20, (x, y) => (y >= ridge(x) && y < ridge(x) + 4 ? roof : undefined));
  return picture.fillRect(9, 21, 9, 17, shade(roof, 0.6)).fillRect(23, 21, 9, 9, "#ffe890");
}

export function balloon(radius: number, one: Color, other: Color): Picture {
  const height = Math.round(radius * 2.8);
  const picture = new Picture(radius * 2, height).fillRect(radius * 0.8, height - 3, radius * 0.4, 3, "#5c3820");
  for (let y = 0; y < radius * 2.35; y++) {
    const down = (y + 0.5) / radius - 1;
    const half = radius * (down < 0.5 ? Math.sqrt(1 - down * down) : 1.25 - down * 0.77);
    picture.fillRect(radius - half, y, half * 2, 1, (x) => {
      const gore = Math.floor(((x + 0.5 - radius) / half + 1) * 2.5);
      return shade(gore % 2 ? one : other, gore > 3 ? 0.75 : 1);
    });
  }
  return picture;
}

export function telegraphPole(): Picture {
  const picture = new Picture(22, 84).fillRect(10, 0, 3, 84, (x) => (x < 11 ? "#946038" : "#4c2820"));
  for (const y of [6, 15]) {
    picture.fillRect(0, y, 22, 2, "#4c2820").fillRect(0, y - 2, 22, 2, (x) => (x % 20 < 2 ? "#b8e8e0" : undefined));
  }
  return picture;
}

export function waterTower(): Picture {
  const picture = new Picture(32, 64).line(7, 24, 2, 63, "#4c2820", { width: 2 });
  picture.line(24, 24, 29, 63, "#4c2820", { width: 2 }).line(6, 32, 27, 54, "#4c2820").line(25, 32, 4, 54, "#4c2820");
  picture.fillEllipse(16, 8, 15, 7, "#a04830");
  return picture.fillRect(3, 8, 26, 18, (x, y) => shade(y % 7 === 5 ? "#687888" : "#c8d0d0", x > 20 ? 0.7 : 1));
}

export function windTurbine(color: Color): Picture {
  const picture = new Picture(48, 72).line(24, 24, 24, 72, color, { width: 2.4 });
  for (let blade = 0; blade < 3; blade++) {
    const angle = 0.3 + (blade * 2 * Math.PI) / 3;
    picture.line(24, 24, 24 + Math.sin(angle) * 23, 24 - Math.cos(angle) * 23, color, { width: 2 });
  }
  return picture;
}

/** Against the light, with its cabins lit. */
export function liner(): Picture {
  const picture = new Picture(96, 36);
  for (const x of [36, 54]) picture.fillRect(x, 0, 8, 12, (_, y) => (y < 3 ? INK : "#c83838"));
  for (let deck = 0; deck < 3; deck++) {
    const [x, y, width] = [26 - deck * 7, 9 + deck * 5, 46 + deck * 13];
    picture.fillRect(x, y, width, 5, "#d898a8");
    picture.fillRect(x + 2, y + 2, width - 4, 2, (px) => (px % 6 < 4 ? "#fff0b0" : undefined));
  }
  for (let y = 24; y < 36; y++) picture.fillRect(y - 24, y, 120 - y * 1.25, 1, y > 33 ? "#c83838" : "#301848");
  return picture;
}

export function airship(): Picture {
  const picture = new Picture(56, 20).line(46, 8, 53, 1, "#582060", { width: 3 });
  picture.line(46, 8, 53, 15, "#582060", { width: 3 }).fillRect(18, 15, 13, 4, "#381850");
  picture.fillEllipse(26, 8, 26, 8, (_, y) => (y < 6 ? "#702868" : y < 12 ? "#a04070" : "#ff9878"));
  return picture.fillRect(20, 17, 9, 1, "#fff0b0");
}

/** A glowing tube over the road. */
export function neonHoop(color: Color): Picture {
  const tube = [mix(color, INK, 0.6), color, mix(color, WHITE, 0.7), color];
  return new Picture(120, 64, (x, y) => {
    const across = Math.abs(x - 59.5);
    return tube[Math.floor(Math.min(60 - across, y, (y + 60 - across - 22) * 0.7))];
  });
}

/** A railway over the road, with a train on it. */
export function viaduct(): Picture {
  const picture = new Picture(240, 62);
  for (const x of [10, 72, 160, 222]) picture.fillRect(x, 24, 8, 38, (px) => (px - x < 5 ? "#484878" : "#282850"));
  picture.fillRect(0, 16, 240, 9, "#383868").fillRect(0, 24, 240, 1, "#28d0f8");
  for (let x = 22; x < 200; x += 50) {
    picture.fillRect(x, 2, 48, 13, "#9098c8").fillRect(x, 11, 48, 2, "#ff48a8");
    picture.fillRect(x + 3, 5, 42, 4, (px) => ((px - x - 3) % 11 < 9 ? "#fff0b0" : undefined));
  }
  return picture;
}

/** Floors of glass that narrow toward a mast. */
export function skyscraper(wall: Color, glow: Color): Picture {
  const picture = new Picture(40, 150).fillRect(19, 0, 1, 20, glow);
  for (const [step, top] of [16, 30, 56].entries()) {
    const half = 7 + step * 6;
    picture.fillRect(20 - half, top, half * 2, 150, (x, y) => {
      if (y < top + 2 || x === 20 - half) return glow;
      const lit = y % 5 < 2 && Math.abs(x - 20) < half - 2 && hash(x < 20 ? 0 : 1, Math.floor(y / 5)) < 0.6;
      return lit ? mix(glow, wall, 0.35) : wall;
    });
  }
  return picture;
}
