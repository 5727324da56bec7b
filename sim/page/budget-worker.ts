/** Measures frames away from the page's thread, on a run of its own. */
import type { FrameCost } from "../budget/cost.ts";
import { Estimator, type Setup } from "../budget/estimator.ts";

export interface Question {
  /** Given when the run is not the one of the last question, or has gone back. */
  setup?: Omit<Setup, "engine">;
  frame: number;
  buttons: number[];
}

/** Undefined if the game failed on the way. */
export type Answer = FrameCost | undefined;

const engine = fetch("sl_engine.mpy").then(async (response) => new Uint8Array(await response.arrayBuffer()));
let estimator: Estimator | undefined;

async function answer({ setup, frame, buttons }: Question): Promise<Answer> {
  if (setup) estimator = await Estimator.start({ ...setup, engine: await engine });
  return estimator?.measure(frame, buttons);
}

addEventListener("message", async ({ data }: MessageEvent<Question>) => {
  // The page shows a failure itself, when its own run gets there.
  postMessage(await answer(data).catch(() => undefined));
});
