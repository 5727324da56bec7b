import { CLEAR, type Color, type Cutout, cutouts, Picture, screen } from "stripline/bake";
import { firework } from "./art/backdrops";
import { lettering, type Pen } from "./art/lettering";
import { photograph, trim } from "./art/model";
import { roadster } from "./art/vehicles";

const INK = "#201040";
const FIRE = ["#ffffff", "#ffe848", "#ffb020", "#ff6820"];
const ICE = ["#ffffff", "#ffffff", "#b8e8ff"];

/** The driver sits on one side, so turning left is a picture of its own and not a mirror image. */
const SWINGS = [-0.25, 0, 0.25];
const shoot = (braking: boolean, swing: number): Picture =>
  photograph(roadster(braking), screen.width * 0.14, swing, 2.1);

/** Only what braking changes. The tail is the same at every angle. */
function brakeLights(): Cutout {
  const [off, on] = [trim(shoot(false, 0)), trim(shoot(true, 0))];
  const lit = on.picture.map((color, x, y) => (color.join() === off.picture.get(x, y).join() ? CLEAR : color));
  return { picture: lit, foot: on.foot };
}

/** Left, straight and right, then the brake lights. */
export const car = cutouts([...SWINGS.map((swing) => trim(shoot(false, swing))), brakeLights()], { shrinks: false });

export const puff = cutouts([
  new Picture(24, 18).fillCircle(7, 11, 7, "#c8c8d0").fillCircle(17, 12, 6, "#c8c8d0").fillCircle(12, 8, 8, "#f0f0f0"),
]);

export const bursts = cutouts(["#ffe070", "#70e8f8", "#a0ff90", "#ffb0e0"].map(firework), { shrinks: false });

function pen(width: number, height: number, thickness: number, colors: Color[]): Pen {
  return { cell: [width, height], thickness, colors, slant: 0.2, outline: INK, depth: Math.ceil(thickness / 3) };
}

const digits = (style: Pen): Picture[] => [..."0123456789"].map((digit) => lettering(digit, style));

export const bigDigits = cutouts(digits(pen(2.5, 3, 4, FIRE)), { shrinks: false });
export const smallDigits = cutouts(digits(pen(1.5, 2, 3, ICE)), { shrinks: false });

const logoCell = screen.width < 300 ? 5 : 6;

/** A small screen gets lettering of about half the size. */
function bannerPen(width: number, height: number, thickness: number, colors: Color[]): Pen {
  if (screen.height >= 200) return pen(width, height, thickness, colors);
  return pen(Math.ceil(width) / 2, Math.ceil(height) / 2 + 0.5, Math.ceil(thickness / 2), colors);
}

/** In the order of `Banner` in hud.ts. */
export const banners = cutouts(
  [
    lettering("HIGHWAY", { ...bannerPen(logoCell, 5, logoCell + 1, [...FIRE, "#e82838"]), slant: 0.33 }),
    lettering("GO", bannerPen(6, 6, 8, ["#ffffff", "#c0f870", "#48d048"])),
    lettering("EXTRA TIME", bannerPen(2.5, 2.5, 3, FIRE)),
    lettering("GAME OVER", bannerPen(3.5, 3.5, 4, ["#ffffff", "#ff9090", "#f03040"])),
  ],
  { shrinks: false },
);
