import { seededRandom } from "stripline/bake";
import { Kind } from "./kinds";

const random = seededRandom(6);
const across = (): number => (random() - 0.5) * 8;

/** What waits along the canyon, from near to far. */
export const course: { kind: Kind; x: number; y: number; z: number }[] = [];

for (let stretch = 0; stretch < 7; stretch++) {
  const z = 70 + stretch * 72;
  const [x, y] = [across(), 3 + random() * 2];
  for (let i = 0; i < 3; i++) course.push({ kind: Kind.Drone, x: x * 0.5 + (i - 1) * 3, y, z: z + i * 9 });
  course.push({ kind: Kind.Spire, x: (stretch & 1 ? 1 : -1) * (2 + random() * 2), y: 0, z: z + 36 });
  course.push({ kind: Kind.Ring, x: across(), y: 3 + random() * 3, z: z + 56 });
}
course.push({ kind: Kind.Carrier, x: 0, y: 5, z: 620 });
