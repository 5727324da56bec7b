/** The element type of a typed array. */
export type Element = keyof typeof ELEMENTS;

export const ELEMENTS = {
  int8: { array: Int8Array, typecode: "b" },
  uint8: { array: Uint8Array, typecode: "B" },
  int16: { array: Int16Array, typecode: "h" },
  uint16: { array: Uint16Array, typecode: "H" },
  int32: { array: Int32Array, typecode: "i" },
  uint32: { array: Uint32Array, typecode: "I" },
};

/**
 * Every scalar crosses as one 32-bit word. A `fix` crosses as its value times 65536.
 * A `coord` is an integer for which a game may pass a fraction, which the compiler floors.
 */
export type Scalar = "int" | "fix" | "coord" | "bool";

/** An engine object. Its state lives in a small Int32Array that only the engine reads or writes. */
export type Resource = (typeof RESOURCES)[number];

/** In the order of their kinds in engine-c/include/resource.h. */
export const RESOURCES = ["canvas", "bitmap", "palette", "tilemap"] as const;

export const HANDLE_WORDS = 14;

export interface BufferType {
  buffer: Element;
  /** The call writes to the buffer. */
  writes?: true;
  /** The resource that is the call's first argument keeps the buffer, and only calls that change that resource write to it. */
  kept?: true;
  /** The fewest elements: a constant, or an integer argument of the same call times a constant. */
  atLeast?: number | { of: string; times?: number };
}

/** A resource's handle as a plain array, for the calls that fill one or take any kind. */
export const handle: BufferType = { buffer: "int32", writes: true, atLeast: HANDLE_WORDS };

export type ParamType = Scalar | "string" | Resource | BufferType;

export interface Param {
  /** In snake_case, as C and Python spell it. */
  name: string;
  type: ParamType;
  /** May be left out if trailing, and may be undefined unless it is a scalar. A missing scalar is 0. */
  optional?: true;
}

export interface Call {
  /** In snake_case. TypeScript spells it in camelCase, and C puts `sl_` in front. */
  name: string;
  doc: string;
  params: Param[];
  returns?: "int" | "fix" | "bool";
  /** The twin takes the engine's state, which is static in C, ahead of the listed arguments. */
  stateful?: true;
  /** Changes nothing and depends on its arguments alone, so the compiler may move or drop it. */
  pure?: true;
  /**
   * A call that takes a resource, draws nothing and returns nothing counts as writing to the resource's data, which
   * then cannot stay in flash. This says that it changes only the handle.
   */
  handleOnly?: true;
  /** The arguments whose data it reads out of order, which the flash cache is bad at. */
  samples?: string[];
  /** Served by the platform (the board's Python, or the simulator's session) instead of the C engine. */
  host?: true;
  /** For the frame loop and the tools, and hidden from games. */
  internal?: true;
  /** Touches the RP2040's peripherals, so it has no twin and no host build. */
  boardOnly?: true;
}

/**
 * Builds a call from a record of its arguments, in order. A name that ends in `?` is optional.
 * `call("pixel", "Paints one pixel.", { canvas: "canvas", x: "coord", y: "coord", paint: "int" })`
 */
export function call(
  name: string,
  doc: string,
  params: Record<string, ParamType>,
  traits: Omit<Call, "name" | "doc" | "params"> = {},
): Call {
  const list = Object.entries(params).map(
    ([key, type]): Param =>
      key.endsWith("?") ? { name: key.slice(0, -1), type, optional: true } : { name: key, type },
  );
  return { name, doc, params: list, ...traits };
}

/** How TypeScript spells a call or an argument. */
export function camelCase(name: string): string {
  return name.replace(/_([a-z0-9])/g, (_, letter: string) => letter.toUpperCase());
}

export function isScalar(type: ParamType): type is Scalar {
  return type === "int" || type === "fix" || type === "coord" || type === "bool";
}

export function isResource(type: ParamType): type is Resource {
  return RESOURCES.includes(type as Resource);
}

/** Whether this argument is the handle of a resource that the call makes. */
export function isNewHandle(call: Call, param: Param): boolean {
  return call.name.endsWith("_init") && param.name === "handle";
}

/** Whether the resource that a call makes or changes points to this argument from then on. */
export function isKeptByResource({ params: [first] }: Call, param: Param): boolean {
  const isKept = typeof param.type === "object" && param.type.kept === true;
  return param !== first && (first.name === "handle" || (isKept && isResource(first.type)));
}
