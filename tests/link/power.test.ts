import { describe, expect, test } from "vitest";
import { install } from "../../cli/deploy/install.ts";
import { Repl } from "../../cli/link/repl.ts";
import { emulated, firmware } from "./games.ts";
import { CASES, expectRecovery, newGame } from "./recovery.ts";
import { contents } from "./support.ts";

const PICO_FLASH_BYTES = 2 << 20;

describe.each(CASES)("flashing over $name", ({ prepare }) => {
  test("may lose its power in the middle of any flash erase or program", async (context) => {
    const { emulator, repl } = emulated(firmware(context));
    await prepare(repl);
    await repl.reset();
    const torn: Uint8Array[] = [];
    emulator.onFlashWrite = ({ tear }) => void tear(torn[torn.push(emulator.flash.slice(0, PICO_FLASH_BYTES)) - 1]);
    await install(repl, newGame);
    emulator.onFlashWrite = undefined;
    const finished = await contents(repl);

    const outcomes: string[] = [];
    for (const image of torn) {
      emulator.flash.set(image);
      emulator.powerOn();
      outcomes.push(await expectRecovery(new Repl(emulator, ""), finished));
    }
    expect(outcomes.join(" ")).toMatch(/^(old ){10,}(new ?)+$/);
  });
});
