/** The chips, and the four Picos that a board can be built round. */

/** MicroPython's numbers for kinds of machine code. */
export const ARCHITECTURES = { armv6m: 4, armv7emsp: 7 };
export type Architecture = keyof typeof ARCHITECTURES;

export interface Chip {
  /** In lower case, this names its folders in firmware/chips and firmware/prebuilt. */
  name: "RP2040" | "RP2350";
  /** The family of a UF2 block that holds a program for it. */
  uf2Family: number;
  /** The family of a block that the boot ROM writes at its own address, even if the flash has a partition table. */
  absoluteFamily: number;
  /** The name of the drive that appears in BOOTSEL mode. */
  drive: string;
  /** MicroPython's name for its official build. */
  build: string;
  /** Whether its processor can divide, and give the high word of a product. */
  hasLongOps: boolean;
  architecture: Architecture;
  /** The addresses of GPIO0_STATUS, of GPIO 0's pad, and of GPIO_OE. */
  pinRegisters: [number, number, number];
}

export const RP2040: Chip = {
  name: "RP2040",
  uf2Family: 0xe48bff56,
  absoluteFamily: 0xe48bff56,
  drive: "RPI-RP2",
  build: "RPI_PICO",
  hasLongOps: false,
  architecture: "armv6m",
  pinRegisters: [0x40014000, 0x4001c004, 0xd0000020],
};
/** On its ARM cores. */
export const RP2350: Chip = {
  name: "RP2350",
  uf2Family: 0xe48bff59,
  absoluteFamily: 0xe48bff57,
  drive: "RP2350",
  build: "RPI_PICO2",
  hasLongOps: true,
  architecture: "armv7emsp",
  pinRegisters: [0x40028000, 0x40038004, 0xd0000030],
};
export const CHIPS = [RP2040, RP2350];

export function chipWith(architecture: number): Chip | undefined {
  return CHIPS.find((chip) => ARCHITECTURES[chip.architecture] === architecture);
}

export interface Module {
  title: string;
  chip: Chip;
  /** What a game can count on from the official MicroPython. docs/boards.md says how these were found. */
  heapBytes: number;
  fileSystemBytes: number;
}

const modules = {
  pico: { title: "Pico", chip: RP2040, heapBytes: 233_024, fileSystemBytes: 1408 * 1024 },
  "pico-w": { title: "Pico W", chip: RP2040, heapBytes: 178 * 1024, fileSystemBytes: 848 * 1024 },
  pico2: { title: "Pico 2", chip: RP2350, heapBytes: 460 * 1024, fileSystemBytes: 3072 * 1024 },
  "pico2-w": { title: "Pico 2 W", chip: RP2350, heapBytes: 430 * 1024, fileSystemBytes: 2560 * 1024 },
} satisfies Record<string, Module>;

export type ModuleName = keyof typeof modules;
export const MODULES: Record<ModuleName, Module> = modules;
export const MODULE_NAMES = Object.keys(modules) as ModuleName[];

export const moduleOf = (profile: { module: ModuleName }): Module => MODULES[profile.module];
export const chipOf = (profile: { module: ModuleName }): Chip => moduleOf(profile).chip;

/** The module that a firmware is for, from what it calls itself: "Raspberry Pi Pico 2 W with RP2350", or "RPI_PICO_W". */
export function moduleNamed(chip: Chip, name: string): ModuleName {
  return `${chip === RP2350 ? "pico2" : "pico"}${/[ _]W\b/.test(name) ? "-w" : ""}`;
}
