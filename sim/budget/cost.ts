/** In milliseconds. The wire runs beside the other two, which share the processor. */
export interface FrameCost {
  /** `update`, `draw` and the engine calls that they make. */
  logic: number;
  /** Turning the draw list into pixels. */
  drawing: number;
  wire: number;
}

/** From one frame to the next, unless the game's own rate is slower. */
export function frameMs({ logic, drawing, wire }: FrameCost): number {
  return Math.max(logic + drawing, wire);
}
