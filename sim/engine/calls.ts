/** Every module that implements calls of the bindings table. */

export * from "./billboards.ts";
export * from "./bitmap.ts";
export * from "./boxes.ts";
export * from "./canvas.ts";
export * from "./cutout.ts";
export * from "./ellipses.ts";
export * from "./fixed.ts";
export * from "./frame.ts";
export * from "./input.ts";
export * from "./lines.ts";
export * from "./mode7.ts";
export * from "./random.ts";
export * from "./raycast.ts";
export * from "./replay.ts";
export * from "./resource.ts";
export * from "./road.ts";
export * from "./roadside.ts";
export * from "./shadow.ts";
export * from "./sprites.ts";
export * from "./text.ts";
export * from "./tilemap.ts";
export * from "./track.ts";
export * from "./transcendental.ts";
export * from "./vspans.ts";
export * from "./walls.ts";
