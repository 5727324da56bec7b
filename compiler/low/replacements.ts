import type { Block, LowFunc, Value } from "./nodes.ts";

export function forEachNode(block: Block, visit: (node: { args: Value[] }) => void): void {
  for (const phi of block.phis) visit(phi);
  for (const instruction of block.body) visit(instruction);
  visit(block.end);
}

/** Values that are to give way to others. */
export class Replacements extends Map<Value, Value> {
  resolve(value: Value): Value {
    let last = value;
    for (let next = this.get(last); next; next = this.get(last)) last = next;
    if (last !== value) this.set(value, last);
    return last;
  }

  readonly applyTo = ({ args }: { args: Value[] }): void => {
    for (let index = 0; index < args.length; index++) args[index] = this.resolve(args[index]);
  };

  applyThroughout(func: LowFunc): void {
    if (this.size > 0) for (const block of func.blocks) forEachNode(block, this.applyTo);
  }
}
