/**
 * A process that builds games imports this first. A build runs much code briefly, and Node 20 and 22 spend longer
 * optimising that code than running it. These settings make them wait until a function is really hot, and give new
 * objects more room. Later versions have a cheaper optimiser for this, and need no help.
 */
import { setFlagsFromString } from "node:v8";

const ROOM = "--semi-space-growth-factor=16";
const SETTINGS: Record<number, string[]> = {
  20: [ROOM, "--interrupt-budget=400000"],
  22: [ROOM, "--invocation-count-for-turbofan=20000"],
};

for (const flag of SETTINGS[Number.parseInt(process.versions.node, 10)] ?? []) setFlagsFromString(flag);
