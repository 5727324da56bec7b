import { tune } from "stripline/bake";

export const keyTune = tune("E5 G#5 B5 E6:3", { beat: 70 });
export const potionTune = tune("C5>G5 G5>C6", { beat: 80 });
export const escapeTune = tune("A4 C#5 E5 A5:2 E5 A5:4");
export const deathTune = tune("E4 D#4 D4 C#4>C#3:5", { beat: 180 });
