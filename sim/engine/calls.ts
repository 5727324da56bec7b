/** Every module that implements calls of the bindings table. */
export * from "./bitmap.ts";
export * from "./boxes.ts";
export * from "./canvas.ts";
export * from "./ellipses.ts";
export * from "./frame.ts";
export * from "./input.ts";
export * from "./lines.ts";
export * from "./random.ts";
export * from "./replay.ts";
export * from "./resource.ts";
export * from "./road.ts";
export * from "./shadow.ts";
export * from "./sprites.ts";
export * from "./text.ts";
export * from "./tilemap.ts";
