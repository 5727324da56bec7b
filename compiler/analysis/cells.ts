/** The ranges of a program's variables while they are being found, and the functions that must be looked at again. */
import type { Func, Type } from "../ir/index.ts";
import { EMPTY, isEmpty, join, meet, type Range, typeRange, within } from "./intervals.ts";
import type { Variable } from "./usage.ts";

type Holder = Variable | Func;

/** Holds every value that is ever stored in a variable or field, or returned by a function. */
interface Cell {
  range: Range;
  /** The sweeps in which it grew. */
  growths: number;
  lastSweep: number;
  readers: Set<Func>;
}

/** A bound that keeps growing jumps to the next of these, and to the type's own once sweeps run out. */
const STEPS = [0, 2 ** 10, 2 ** 20, Infinity];
const EXACT_GROWTHS = 1;
const PATIENT_SWEEPS = 12;

export class Cells {
  private readonly cells = new Map<Holder, Cell>();
  private readonly dirty: Set<Func>;
  private sweep = 0;

  constructor(funcs: readonly Func[]) {
    this.dirty = new Set(funcs);
  }

  /** Gives every function, and then each again for as long as something that it reads grows. */
  *sweeps(): Generator<Func> {
    for (; this.dirty.size > 0; this.sweep++) {
      for (const func of [...this.dirty]) {
        this.dirty.delete(func);
        yield func;
      }
    }
  }

  private cell(holder: Holder): Cell {
    let cell = this.cells.get(holder);
    if (!cell) {
      cell = { range: EMPTY, growths: 0, lastSweep: -1, readers: new Set() };
      this.cells.set(holder, cell);
    }
    return cell;
  }

  load(holder: Holder, reader: Func): Range {
    const cell = this.cell(holder);
    cell.readers.add(reader);
    return cell.range;
  }

  store(holder: Holder, type: Type, value: Range): void {
    const cell = this.cell(holder);
    if (isEmpty(value) || within(value, cell.range)) return;
    if (cell.lastSweep < this.sweep) cell.growths++;
    cell.lastSweep = this.sweep;
    let [low, high] = join(cell.range, value);
    if (cell.growths > EXACT_GROWTHS) {
      const step = (bound: number) =>
        STEPS.find((next) => next >= bound && (next === 0 || this.sweep < PATIENT_SWEEPS)) ?? Infinity;
      if (low < cell.range[0]) low = -step(-low);
      if (high > cell.range[1]) high = step(high);
    }
    cell.range = meet([low, high], typeRange(type));
    for (const reader of cell.readers) this.dirty.add(reader);
  }
}
