import { RP2040 } from "rp2040js";

/** Memory that the ARM code shares with the host. The buffer may be replaced when it grows. */
export interface SharedMemory {
  base: number;
  buffer(): ArrayBufferLike;
}

/** The RP2040's own SRAM holds the stack and whatever else only the stand-in for MicroPython needs. */
export const SRAM = 0x20000000;
const STACK_TOP = SRAM + 0x40000;
const RETURN_ADDRESS = SRAM;
const STUBS = SRAM + 4;
const BKPT = 0xbe00;
const BX_LR = 0x4770;
const DIV_OPERANDS = 0xd0000060;
const DIV_RESULTS = 0xd0000070;
const DIVIDER_CYCLES = 8;

/** Takes r0 to r3, and gives r0. */
export type HostFunction = (a: number, b: number, c: number, d: number) => number;

/** An RP2040 that runs one function at a time, counts its cycles, and stops where silicon would misbehave. */
export class Processor extends RP2040 {
  /** The sum of what each instruction took. Host functions cost only their call and return. */
  cycles = 0;
  /** The most cycles that one call may take. */
  limit = Number.POSITIVE_INFINITY;
  /** The most stack that any call has used, in bytes. */
  deepestStack = 0;
  /** Hears of every instruction, for profiles. */
  onInstruction?: (address: number, cycles: number) => void;
  private readonly hostFunctions: HostFunction[] = [];
  private shared = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  private sharedBytes = 0;
  private dividerReady = 0;

  constructor(private readonly memory: SharedMemory) {
    super();
    this.onBreak = (index) => {
      const r = this.core.registers;
      r[0] = this.hostFunctions[index](r[0], r[1], r[2], r[3]);
    };
    this.refresh();
  }

  /** There is no boot ROM to start from. */
  override reset(): void {}

  /** The address at which ARM code can call a host function. */
  expose(host: HostFunction): number {
    const index = this.hostFunctions.push(host) - 1;
    this.writeUint32(STUBS + index * 4, (BX_LR << 16) | BKPT | index);
    return STUBS + index * 4 + 1;
  }

  call(address: number, values: readonly number[]): number {
    const { core } = this;
    const { registers } = core;
    this.refresh();
    registers.set(values);
    core.SP = STACK_TOP;
    core.LR = RETURN_ADDRESS | 1;
    core.PC = address & ~1;
    const end = this.cycles + this.limit;
    let lowest = STACK_TOP;
    while (registers[15] !== RETURN_ADDRESS) {
      const at = registers[15];
      const cycles = core.executeInstruction();
      this.cycles += cycles;
      this.onInstruction?.(at, cycles);
      if (registers[13] < lowest) lowest = registers[13];
      if (this.cycles > end) throw new Error(`the ARM code took over ${this.limit} cycles`);
    }
    this.deepestStack = Math.max(this.deepestStack, STACK_TOP - lowest);
    return registers[0];
  }

  private refresh(): void {
    const buffer = this.memory.buffer();
    if (buffer !== this.shared.buffer) this.shared = new DataView(buffer);
    this.sharedBytes = buffer.byteLength;
  }

  /** The offset of an access in the shared memory, or -1 if it is the chip's own. */
  private locate(address: number, bytes: number): number {
    const offset = (address - this.memory.base) >>> 0;
    if (address & (bytes - 1)) this.fault("an unaligned access to", address);
    if (offset < this.sharedBytes) return offset;
    if (address >>> 20 !== SRAM >>> 20 && address >>> 12 !== DIV_OPERANDS >>> 12) this.fault("an access to", address);
    return -1;
  }

  private fault(what: string, address: number): never {
    throw new Error(`the ARM code made ${what} 0x${(address >>> 0).toString(16)}, at 0x${this.core.PC.toString(16)}`);
  }

  override readUint32(address: number): number {
    const offset = this.locate(address, 4);
    if (offset >= 0) return this.shared.getUint32(offset, true);
    if ((address - DIV_RESULTS) >>> 3 === 0 && this.cycles < this.dividerReady) this.fault("an early read of", address);
    return super.readUint32(address);
  }

  override readUint16(address: number): number {
    const offset = this.locate(address, 2);
    return offset >= 0 ? this.shared.getUint16(offset, true) : super.readUint16(address);
  }

  override readUint8(address: number): number {
    const offset = this.locate(address, 1);
    return offset >= 0 ? this.shared.getUint8(offset) : super.readUint8(address);
  }

  override writeUint32(address: number, value: number): void {
    const offset = this.locate(address, 4);
    if ((address - DIV_OPERANDS) >>> 4 === 0) this.dividerReady = this.cycles + 1 + DIVIDER_CYCLES;
    if (offset >= 0) this.shared.setUint32(offset, value, true);
    else super.writeUint32(address, value);
  }

  override writeUint16(address: number, value: number): void {
    const offset = this.locate(address, 2);
    if (offset >= 0) this.shared.setUint16(offset, value, true);
    else super.writeUint16(address, value);
  }

  override writeUint8(address: number, value: number): void {
    const offset = this.locate(address, 1);
    if (offset >= 0) this.shared.setUint8(offset, value);
    else super.writeUint8(address, value);
  }
}
