import { call, handle } from "./types.ts";

const placed = { canvas: "canvas", bitmap: "bitmap", x: "coord", y: "coord" } as const;
const cell = { map: "tilemap", column: "coord", row: "coord" } as const;

export const spriteCalls = [
  call("blit", "Draws a bitmap's frame with its anchor at x and y.", { ...placed, "frame?": "int", "style?": "int" }),
  call(
    "blit_scaled",
    "Draws it up to 256 times its size, turned clockwise about its anchor by an angle in radians.",
    {
      ...placed,
      scale: "fix",
      "angle?": "fix",
      "frame?": "int",
      "style?": "int",
    },
    { samples: ["bitmap"] },
  ),
  call("blit_box", "Stretches a bitmap's frame over a rectangle.", {
    ...placed,
    width: "coord",
    height: "coord",
    "frame?": "int",
    "style?": "int",
  }),
  call("nine_slice", "Fits a frame to a rectangle. Its corners keep their size, and the rest stretches or repeats.", {
    ...placed,
    width: "coord",
    height: "coord",
    left: "int",
    top: "int",
    right: "int",
    bottom: "int",
    frame: "int",
    repeat: "bool",
  }),
  call("tilemap_init", "Makes a tilemap over `cells`. A cell is a frame of `tiles`; any other value is empty.", {
    handle,
    tiles: "bitmap",
    columns: "int",
    rows: "int",
    cells: { buffer: "uint8", writes: true, kept: true },
    "high?": { buffer: "uint8", writes: true, kept: true },
  }),
  call("tilemap_widen", "Gives each cell a second byte, for frames past 255 and for flips.", {
    map: "tilemap",
    high: { buffer: "uint8", writes: true, kept: true },
  }),
  call("tile_get", "A cell's value, or -1 off the map.", cell, { returns: "int" }),
  call("tile_set", "Changes a cell.", { ...cell, tile: "int" }),
  call(
    "tilemap",
    "Draws a tilemap with its top left corner at x and y. `style` may fade it, and tile n shows frame `shown[n]`.",
    {
      canvas: "canvas",
      map: "tilemap",
      x: "coord",
      y: "coord",
      "style?": "int",
      "shown?": { buffer: "uint16" },
    },
  ),
];
