/** Measures frames away from the page's thread, on a run of its own. */

import type { Answer, Question } from "../../sim/page/cost.ts";
import { Estimator } from "./estimator.ts";

/** Asked for at each start, since the server may be away for one and back for the next. */
const fetchEngine = async (): Promise<Uint8Array> => new Uint8Array(await (await fetch("sl_engine.mpy")).arrayBuffer());
/** Machine code is emulated in every frame, so a long run takes several answers to catch up with. */
const MOST_MS = 1000;
let estimator: Estimator | undefined;

async function answer({ setup, frame, buttons }: Question): Promise<Answer> {
  if (setup) estimator = await Estimator.start({ ...setup, engine: await fetchEngine() });
  const deadline = performance.now() + MOST_MS;
  const cost = estimator?.measure(frame, buttons, () => performance.now() > deadline);
  return estimator && cost && { frame: estimator.board.frame, cost };
}

addEventListener("message", async ({ data }: MessageEvent<Question>) => {
  // The page shows a failure itself, when its own run gets there.
  postMessage(await answer(data).catch(() => undefined));
});
