import { tune } from "stripline/bake";

export const lapTune = tune("E5 G5 C6:2", { beat: 70 });
export const winTune = tune("C5 E5 G5 C6:2 G5 C6:4");
export const loseTune = tune("G4 E4 F4 C4:3", { beat: 160 });
