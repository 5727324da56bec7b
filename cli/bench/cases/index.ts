import type { KernelCase } from "../case.ts";
import { road } from "./road.ts";
import { sprite } from "./sprite.ts";

export const kernelCases: KernelCase[] = [road, sprite];
