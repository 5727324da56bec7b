/** What a game does with each of its baked tables, which decides whether the table can stay in flash. */
import { isKeptByResource, isResource, type Param } from "../../bindings/calls/types.ts";
import type { BakedBuffer, EngineCall, Program } from "../ir/index.ts";
import { calleesFirst } from "./call-graph.ts";
import { numberOf } from "./patterns.ts";
import { Holder, PointsTo } from "./points-to.ts";

export interface TableUses {
  /** By the game or by the engine. Any other table never changes. */
  written: Set<BakedBuffer>;
  /** Read out of order by a kernel, in frames. */
  sampled: Set<BakedBuffer>;
  /** Read by the game's own code, in frames. */
  indexed: Set<BakedBuffer>;
}

/** The slots of a resource's handle: its buffers, and the resources that drawing it also reads. */
const [KEPT, USES] = ["kept", "uses"];

/** Whether a call writes to the data of a resource that it is given, now or through the canvas that it makes. */
function changes({ call }: EngineCall, { type }: Param): boolean {
  if (!isResource(type) || call.handleOnly || call.returns) return false;
  return (
    call.name === "canvas_init" || !call.params.some((param) => param.name === "handle" || param.type === "canvas")
  );
}

function samples({ call, args }: EngineCall, { name }: Param): boolean {
  const angle = args[call.params.findIndex((param) => param.name === "angle")];
  return !!call.samples?.includes(name) && numberOf(angle) !== 0;
}

export function analyzeTables(program: Program): TableUses {
  const lasting = new Set(calleesFirst(program.exports.values()));
  const [written, sampled, indexed] = [new Holder(), new Holder(), new Holder()];
  const graph: PointsTo = new PointsTo(program, (node, operands, isTarget, func) => {
    if (node.kind === "operation" && node.args[0]?.type !== "array") {
      if (isTarget || node.operator === "copy") graph.flow(operands[0], written);
      else if (node.operator === "element" && lasting.has(func)) graph.flow(operands[0], indexed);
    }
    if (node.kind !== "engine") return;
    for (const [index, param] of node.call.params.entries()) {
      const [{ type }, operand] = [param, operands[index]];
      if (isKeptByResource(node.call, param)) graph.store(operands[0], isResource(type) ? USES : KEPT, operand);
      if (typeof type === "object" && type.writes && !type.kept) graph.flow(operand, written);
      if (changes(node, param)) graph.load(operand, KEPT, written);
      if (samples(node, param) && lasting.has(func)) graph.flow(operand, sampled);
    }
  });
  for (const slot of [KEPT, USES]) graph.load(sampled, slot, sampled);
  graph.solve();
  const tablesIn = ({ held }: Holder) => new Set(held.flatMap(({ made }) => (made.kind === "data" ? [made.data] : [])));
  return { written: tablesIn(written), sampled: tablesIn(sampled), indexed: tablesIn(indexed) };
}
