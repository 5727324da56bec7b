import { bitmap, hash, Picture, shade } from "stripline/bake";

function bricks(color: string): Picture {
  return new Picture(32, 32, (x, y) => {
    const along = (x + (y & 8)) % 32;
    return y % 8 === 0 || along % 16 === 0 ? "#322" : shade(color, 0.8 + 0.3 * hash(along >> 4, y >> 3));
  });
}

/** A frame for each type of wall. */
export const walls = bitmap([bricks("#b64"), bricks("#59a")]);

export const gem = bitmap(
  new Picture(16, 16, (x, y) => {
    const inside = Math.abs(x - 7.5) + Math.abs(y - 7.5) <= 8;
    return inside ? shade("#5f9", (x < 8 ? 1 : 0.75) * (y < 8 ? 1 : 0.75)) : undefined;
  }),
);
