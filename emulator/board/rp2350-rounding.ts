/** The VRINT instructions, behind Python's `floor`, `ceil` and `round`. rp2350js takes some for others, and lacks the rest. */
import type { CortexM33Core } from "rp2350js";

const FLASH = 0x10000000;

const away = (value: number): number => Math.sign(value) * Math.round(Math.abs(value));
const toEven = (value: number): number => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));
/** By the first halfword, less its bit of the destination. The last follows FPSCR, which the firmware leaves at nearest. */
const ROUNDINGS: Record<number, (value: number) => number> = {
  65208: away,
  65209: toEven,
  65210: Math.ceil,
  65211: Math.floor,
  61110: toEven,
};

/** Runs the core's next instruction if it is one of these, in flash and outside an IT block. */
export function runRounding({ regs }: CortexM33Core, flash: Uint16Array): boolean {
  const at = (regs.r[15] - FLASH) >>> 1;
  if (at >= flash.length || (flash[at] & 0xefb0) !== 0xeeb0) return false;
  const [first, second] = [flash[at], flash[at + 1]];
  const round = ROUNDINGS[first & ~0x40];
  if (!round || (second & 0x0fd0) !== 0x0a40 || regs.itState) return false;
  regs.s[((second >> 12) << 1) | ((first >> 6) & 1)] = round(regs.s[((second & 15) << 1) | ((second >> 5) & 1)]);
  regs.r[15] += 4;
  return true;
}
