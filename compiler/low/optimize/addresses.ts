/** Makes the addresses of elements cheaper, once the checks that also used their indices have gone. */
import type { Access, Instruction, Phi, Value } from "../nodes.ts";
import { forEachNode } from "../replacements.ts";
import type { Graph, Loop } from "./graph.ts";
import { baseOf, indexOf } from "./memory.ts";
import { BYTES, constant, constantOf, MOST_ELEMENTS, operation } from "./values.ts";

type Users = Map<Value, { args: Value[] }[]>;

function usersIn({ blocks }: Graph): Users {
  const users: Users = new Map();
  const note = (node: { args: Value[] }): void => {
    for (const value of node.args) if (!users.get(value)?.push(node)) users.set(value, [node]);
  };
  for (const block of blocks) forEachNode(block, note);
  return users;
}

function isIndexedBy(node: object, index: Value): node is Access {
  return "region" in node && indexOf(node as Access) === index && (node as Access).args.indexOf(index) > 0;
}

function pointer(base: Value, offset: Value | number): Instruction {
  return { ...operation("add", base.at, base, offset), kind: base.kind === "word" ? "word" : "inner" };
}

function readdress(access: Access, base: Value, offset: number): void {
  access.args = access.op === "store" ? [access.args[0], base] : [base];
  access.offset = offset;
}

/** An access to element `origin + distance`, whose index serves nothing else. */
interface Neighbour {
  access: Access;
  origin: Value;
  shift: number;
  /** In bytes from the base plus the origin's place. */
  offset: number;
}

function neighbourOf(access: Access, users: Users): Neighbour | undefined {
  const index = indexOf(access);
  if (!index || access.width === "int8" || access.width === "int16") return undefined;
  const shift = index.op === "shiftLeft" ? constantOf(index.args[1]) : 0;
  const element = shift ? index.args[0] : index;
  const distance = element.op === "add" ? constantOf(element.args[1]) : undefined;
  if (shift === undefined) return undefined;
  if (distance === undefined) return { access, origin: element, shift, offset: access.offset };
  const isPrivate = users.get(element)?.every((user) => user === index || isIndexedBy(user, index));
  return isPrivate
    ? { access, origin: element.args[0], shift, offset: access.offset + (distance << shift) }
    : undefined;
}

/** `a[i - 1]`, `a[i]` and `a[i + 1]` share one address, with offsets that fit in their instructions. */
function shareNeighbours(graph: Graph, users: Users): void {
  for (const block of graph.blocks) {
    const all = block.body.flatMap((node) => ("region" in node && neighbourOf(node, users)) || []);
    const before = new Map<Instruction, Instruction[]>();
    for (let left = all.sort((a, b) => a.offset - b.offset); left.length > 1; ) {
      const [{ access: first, origin, shift, offset: start }] = left;
      const [base, bytes] = [baseOf(first), BYTES[first.width]];
      const near = left.filter(({ access, ...each }) => {
        const isAlike =
          baseOf(access) === base && each.origin === origin && each.shift === shift && access.width === first.width;
        return isAlike && each.offset - start < MOST_ELEMENTS * bytes;
      });
      left = left.filter((each) => !near.includes(each));
      if (near.every(({ offset }) => offset === start)) continue;
      for (const { access, offset } of near) {
        // Each gets its own, which the numbering of values makes one unless a collection may come between.
        const scaled = operation("shiftLeft", access.at, origin, shift);
        const moved = pointer(base, scaled);
        const address = pointer(moved, start);
        before.set(
          access,
          [scaled, moved, address].map((node) => Object.assign(node, { at: access.at })),
        );
        readdress(access, address, offset - start);
      }
    }
    if (before.size > 0) block.body = block.body.flatMap((node) => [...(before.get(node) ?? []), node]);
  }
}

/** A counter that serves only as an index, and to end its loop, counts bytes instead, or becomes the address itself. */
function scaleCounter(counter: Phi, loop: Loop, graph: Graph, users: Users, inside: Set<Value>): void {
  const [preheader] = graph.entriesOf(loop);
  const entry = loop.header.predecessors.indexOf(preheader);
  const [start, next, latch] = [
    constantOf(counter.args[entry]),
    counter.args[1 - entry],
    loop.header.predecessors[1 - entry],
  ];
  const step = next.op === "add" && next.args[0] === counter ? constantOf(next.args[1]) : undefined;
  const { end } = latch;
  const limit = end.args[1];
  const isSmall = (word = -1): boolean => word >= 0 && word <= 2 ** 24;
  if (!isSmall(start) || !isSmall(step) || end.op !== "branch" || end.args[0] !== next || inside.has(limit)) return;
  if (end.condition !== (end.targets[0] === loop.header ? "<" : ">=")) return;
  if (!isSmall(constantOf(limit) ?? (limit.op === "load" ? limit.region.range?.[1] : undefined))) return;
  const others = (users.get(counter) ?? []).filter((user) => user !== next) as Instruction[];
  const [scaled] = others;
  const shift = others.length === 1 && scaled.op === "shiftLeft" ? constantOf(scaled.args[1]) : undefined;
  if (shift === undefined || shift > 2 || users.get(next)?.length !== 2) return;

  const accesses = users.get(scaled) ?? [];
  const base = isIndexedBy(accesses[0], scaled) ? baseOf(accesses[0]) : undefined;
  const isAddress =
    base?.kind === "inner" &&
    !inside.has(base) &&
    accesses.every((each) => isIndexedBy(each, scaled) && baseOf(each) === base && inside.has(each));
  const placeOf = (index: Value): Value => {
    const offset = operation("shiftLeft", end.at, index, shift);
    return preheader.body[preheader.body.push(offset, ...(isAddress ? [pointer(base, offset)] : [])) - 1];
  };
  counter.args[entry] = placeOf(counter.args[entry]);
  end.args[1] = placeOf(limit);
  next.args[1] = constant((step as number) << shift, end.at);
  scaled.args[1] = constant(0, end.at);
  if (!isAddress) return;
  counter.kind = next.kind = "inner";
  for (const access of accesses as Access[]) readdress(access, counter, access.offset);
}

/** Each loop must have a preheader. */
export function simplifyAddresses(graph: Graph): void {
  const users = usersIn(graph);
  for (const loop of graph.loops.filter(({ header }) => header.predecessors.length === 2)) {
    const inside = new Set<Value>(graph.blocksOf(loop).flatMap(({ phis, body }) => [...phis, ...body]));
    for (const phi of loop.header.phis) scaleCounter(phi, loop, graph, users, inside);
  }
  shareNeighbours(graph, users);
}
