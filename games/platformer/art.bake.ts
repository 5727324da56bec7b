import type { Bitmap } from "stripline";
import { bitmap, font, image, loadPicture, type Picture, screen, sheet } from "stripline/bake";

const frames = (path: string, width: number) => loadPicture(path).split(width);

export const foxArt = sheet(frames("art/fox.png", 36), {
  anchor: [18, 31],
  tags: {
    stand: { from: 0, to: 3, duration: 180 },
    run: { from: 4, to: 9, duration: 70 },
    rise: { from: 10, to: 10 },
    fall: { from: 11, to: 11 },
    hurt: { from: 12, to: 12 },
    cheer: { from: 13, to: 14, duration: 220 },
    spin: { from: 15, to: 18, duration: 40 },
    land: { from: 19, to: 19 },
  },
});

export const foeArt = sheet(frames("art/foes.png", 22), {
  anchor: "bottom",
  tags: {
    beetle: { from: 0, to: 3, duration: 110 },
    hedgehog: { from: 4, to: 7, duration: 110 },
    frog: { from: 8, to: 9, duration: 260 },
    leap: { from: 10, to: 10 },
    moth: { from: 11, to: 14, duration: 60 },
  },
});

export const owlArt = sheet(frames("art/owl.png", 104), {
  anchor: "bottom",
  tags: { fly: { from: 0, to: 3, duration: 100 }, dive: { from: 4, to: 4 }, dazed: { from: 5, to: 6, duration: 160 } },
});

/** A picture without its clear margins, which stands on the same spot. */
function trimmed(picture: Picture): Bitmap {
  const [xs, ys] = [picture.width, picture.height].map((length) => [...Array(length).keys()]);
  const columns = xs.filter((x) => ys.some((y) => picture.solid(x, y)));
  const rows = ys.filter((y) => xs.some((x) => picture.solid(x, y)));
  const [left, top] = [columns[0], rows[0]];
  const inked = picture.crop(left, top, Math.max(...columns) + 1 - left, Math.max(...rows) + 1 - top);
  return bitmap(inked, { anchor: [picture.width / 2 - left, picture.height - top] });
}

// Only the gate fills its frame, so a bitmap for each takes a quarter of the flash that a sheet would.
const propPictures = frames("art/props.png", 48);
export const propFrames = propPictures.map(trimmed);
export const propClips = sheet(propPictures, {
  tags: {
    spring: { from: 0, to: 0 },
    bounce: { from: 0, to: 2, duration: 60, direction: "reverse", repeat: 1 },
    lantern: { from: 3, to: 3 },
    lit: { from: 4, to: 5, duration: 140 },
    gate: { from: 6, to: 9, duration: 120 },
    sign: { from: 10, to: 10 },
    lift: { from: 11, to: 11 },
    crumble: { from: 12, to: 12 },
    heart: { from: 13, to: 14, duration: 300 },
  },
}).tags;

export const feather = image("art/feather.png", { anchor: "center" });
export const puff = image("art/puff.png", { frameWidth: 12, anchor: "center" });
export const moon = image("art/moon.png", { anchor: "center" });
export const icons = image("art/icons.png", { frameWidth: 12 });
export const panel = image("art/panel.png");
export const logo = image(screen.width < 240 || screen.height < 200 ? "art/logo-small.png" : "art/logo.png", {
  anchor: "center",
});

export const letters = font("art/font.png", {
  characters: "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz.,:!?'-/",
  frameWidth: 8,
  frameHeight: 10,
});
