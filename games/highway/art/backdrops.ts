// What lies at the horizon and above it. Wide pictures join up end to end.
import { type Color, hash, noise, Picture, seededRandom } from "stripline/bake";
import { tone } from "./nature";

const WIDE = 480;

/** Noise from 0 to 1 along a wide picture, with about `features` bumps. */
function wave(x: number, features: number, seed: number, octaves = 1): number {
  return noise((x * features) / WIDE, 0, { seed, octaves, period: features });
}

/** Land up to a height for each column. Its colour is chosen by column and height. */
function land(height: number, top: (x: number) => number, color: (x: number, up: number) => Color): Picture {
  const picture = new Picture(WIDE, height);
  for (let x = 0; x < WIDE; x++) {
    const summit = top(x);
    picture.fillRect(x, height - summit, 1, summit, (_, y) => color(x, height - y));
  }
  return picture;
}

/** Peaks with a lit and a shaded face. `colors` are shade and light, then the same for snow. */
export function mountains(height: number, count: number, colors: readonly Color[], seed: number): Picture {
  const picture = new Picture(WIDE, height);
  const peaks = Array.from({ length: count }, (_, i) => ({
    x: ((i + hash(i, 0, seed) * 0.8) * WIDE) / count,
    tall: height * (0.45 + 0.55 * hash(i, 1, seed)),
  })).sort((a, b) => b.tall - a.tall);
  for (const [i, peak] of peaks.entries()) {
    for (let down = 0; down < peak.tall; down++) {
      const rough = (k: number): number => (noise(down / 5, i * 7 + k, { seed }) - 0.5) * Math.min(down * 1.2, 12);
      const [up, ridge] = [peak.tall - down, rough(2) + down * 0.2];
      for (let across = Math.round(rough(0) - down * 1.5); across <= down * 1.5 + rough(1); across++) {
        const snow = colors.length > 2 && up > height * 0.52 + noise(across / 4, i, { seed }) * 10 ? 2 : 0;
        picture.set((peak.x + across + WIDE) % WIDE, height - up, colors[snow + (across < ridge ? 1 : 0)]);
      }
    }
  }
  return picture;
}

/** Low hills with gaps of open sea between them. `colors` are shade, light and beach. */
export function islands(height: number, colors: readonly Color[], seed: number): Picture {
  const top = (x: number): number => Math.min(height, (wave(x, 5, seed, 3) - 0.46) * height * 3.2);
  return land(height, top, (x, up) =>
    up < 2 ? colors[2] : colors[top(x + 9) - 2 < up + wave(x, 80, seed) * 3 ? 0 : 1],
  );
}

export function mesas(height: number, colors: readonly Color[], seed: number): Picture {
  const top = (x: number): number => {
    const level = wave(x, 11, seed, 2);
    const cliff = (from: number): number => Math.max(0, Math.min(1, (level - from) * 40));
    return height * (0.06 + Math.min(level, 0.66) * 0.42 + cliff(0.5) * 0.36 + cliff(0.66) * 0.28);
  };
  return land(height, top, (x, up) => colors[top(x + 6 + (up % 8 < 4 ? 2 : 0)) < up ? 0 : up % 12 < 3 ? 2 : 1]);
}

export function treeLine(height: number, color: Color, seed: number): Picture {
  const spike = (x: number): number => (3 - Math.abs((x % 6) - 3)) * (1 + hash(Math.floor(x / 6), 0, seed) * 1.4);
  return land(
    height,
    (x) => 3 + wave(x, 5, seed) * (height - 11) + spike(x),
    () => color,
  );
}

export function skyline(height: number, wall: Color, windows: readonly Color[], seed: number): Picture {
  const picture = new Picture(WIDE, height).fillRect(0, height - 5, WIDE, 5, wall);
  const random = seededRandom(seed);
  for (let x = 0; x < WIDE - 22; ) {
    const [width, tall] = [10 + 4 * Math.floor(random() * 4), 10 + Math.floor(random() ** 2 * (height - 18))];
    picture.fillRect(x, height - tall, width, tall, wall);
    if (tall > height * 0.5)
      picture.fillRect(x + 3, height - tall - 3, width - 6, 3, wall).fillRect(x + 5, height - tall - 8, 1, 5, wall);
    for (let y = 4; y < tall - 3 && windows.length > 0; y += 4) {
      for (let at = x + 2; at < x + width - 2; at += 4) {
        if (random() < 0.3) picture.fillRect(at, height - y, 2, 1, tone(windows, random()));
      }
    }
    x += width + Math.floor(random() * 6);
  }
  return picture;
}

export function cumulus(width: number, colors: readonly Color[], seed: number): Picture {
  const height = Math.round(width * 0.32);
  const picture = new Picture(width, height);
  for (const i of [3, 2, 4, 1, 5, 0, 6]) {
    const radius = height * (0.2 + 0.3 * Math.sin(((i + 0.5) * Math.PI) / 7) * (0.6 + 0.4 * hash(i, 0, seed)));
    const [x, y] = [height * 0.4 + (i / 6) * (width - height * 0.8), height - radius * (i % 2 ? 0.95 : 0.5)];
    picture.fillEllipse(x, y, radius * 1.3, radius, (px, py) =>
      py > height - 3 ? colors[0] : Math.hypot((px - x + 2) / 1.3, py - y + 3) < radius * 0.92 ? colors[2] : colors[1],
    );
  }
  return picture;
}

/** Long thin clouds, lit from below. */
export function streaks([top, bottom]: readonly Color[], seed: number): Picture {
  const picture = new Picture(WIDE, 44);
  for (let i = 0; i < 9; i++) {
    const [x, y, half] = [60 + i * 45, 4 + hash(i, 0, seed) * 34, 24 + hash(i, 1, seed) * 34];
    picture.fillEllipse(x, y + 1, half, 2, bottom).fillEllipse(x - 6, y - 1, half * 0.7, 2, top);
  }
  return picture;
}

/** A disc with a halo. `colors` go from the rim inward. */
export function sun(radius: number, colors: readonly Color[]): Picture {
  const picture = new Picture(radius * 2, radius * 2);
  for (const [i, color] of colors.entries()) picture.fillCircle(radius, radius, radius * (1 - i * 0.16), color);
  return picture;
}

/** Half sunk into the sea, and cut by bands of haze. */
export function settingSun(): Picture {
  const colors = ["#ff6858", "#ff9050", "#ffb850", "#ffe070", "#fff8b0"];
  return new Picture(88, 68).fillCircle(44, 44, 44, (_, y) =>
    y > 30 && y % 8 < (y - 26) / 14 ? undefined : tone(colors, 1 - y / 68),
  );
}

export function moon(): Picture {
  const picture = new Picture(26, 26).fillCircle(13, 13, 13, "#c0c8e8").fillCircle(12, 12, 11.5, "#f8f8e0");
  return picture.fillCircle(8, 9, 3, "#d8dce0").fillCircle(16, 16, 3.5, "#d8dce0").fillCircle(16, 6, 1.6, "#d8dce0");
}

export function stars(): Picture {
  const picture = new Picture(WIDE / 2, 90);
  for (let i = 0; i < 40; i++) picture.set(hash(i, 0) * 240, hash(i, 1) ** 1.5 * 90, i % 3 ? "#8088c0" : "#ffffff");
  return picture;
}

export function gulls(color: Color): Picture {
  const picture = new Picture(56, 22);
  for (let i = 0; i < 5; i++) {
    const [x, y] = [5 + i * 11, 4 + hash(i, 3) * 16];
    picture.line(x - 4, y - 2, x, y, color).line(x, y, x + 4, y - 3, color);
  }
  return picture;
}

export function firework(color: Color): Picture {
  const picture = new Picture(33, 33);
  for (let ray = 0; ray < 12; ray++) {
    const [dx, dy] = [Math.cos((ray * Math.PI) / 6) * 16, Math.sin((ray * Math.PI) / 6) * 16];
    picture.line(16 + dx * 0.65, 16 + dy * 0.65, 16 + dx, 16 + dy, color, { width: 1.4 });
    picture.set(16.5 + dx * 0.4, 16.5 + dy * 0.4, "#ffffff");
  }
  return picture;
}
