import { DEGREE_SINES } from "../../bindings/tables.ts";

function wholeSine(degrees: number): number {
  const half = degrees % 180;
  const value = DEGREE_SINES[half < 90 ? half : 180 - half];
  return degrees >= 180 ? -value : value;
}

export function degreeSine(degrees: number, fraction: number): number {
  const turned = ((degrees % 360) + 360) % 360;
  const from = wholeSine(turned);
  return (from + (((wholeSine(turned + 1) - from) * fraction) >> 16)) | 0;
}
