// A *.bake.ts module runs on your computer when the game is built. Its exports become constants in the game.
import { bitmap, pixelArt } from "stripline/bake";

export const star = bitmap(
  pixelArt(
    [
      ".....y.....",
      "....yyy....",
      "....ywy....",
      "yyyyywyyyyy",
      ".yyywwwyyy.",
      "..yyyyyyy..",
      "..oyyyyyo..",
      "..yyo.oyy..",
      ".yo.....oy.",
    ],
    { y: "#ffd23f", w: "#fff8d0", o: "#e08a1e" },
  ).scale(2),
  { anchor: "center" },
);
