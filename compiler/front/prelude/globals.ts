/** JavaScript's globals. `Math_sign` stands for `Math.sign`. Some are here only so that they can be passed as values. */
import { fromCharCode, isBuffer, isIterable, push } from "./primitives.ts";

export { Bytes as ArrayBuffer, ByteView as DataView } from "./bytes.ts";
export { OrderedMap as Map, OrderedMap as WeakMap, OrderedSet as Set, OrderedSet as WeakSet } from "./collections.ts";
export { bare as Object_create, fromEntries as Object_fromEntries } from "./dictionary.ts";
export {
  BaseError as Error,
  Malformed as SyntaxError,
  OutOfRange as RangeError,
  TooEarly as ReferenceError,
  WrongType as TypeError,
} from "./errors.ts";
export {
  print as console_debug,
  print as console_error,
  print as console_info,
  print as console_log,
  print as console_warn,
} from "./inspect.ts";
export { stringify as JSON_stringify } from "./json.ts";
export {
  cbrt as Math_cbrt,
  clz32 as Math_clz32,
  hypot as Math_hypot,
  log10 as Math_log10,
  max as Math_max,
  min as Math_min,
  sign as Math_sign,
} from "./math.ts";
export {
  parseFraction as Number_parseFloat,
  parseFraction as parseFloat,
  parseInteger as Number_parseInt,
  parseInteger as parseInt,
  toNumber as Number,
} from "./parse.ts";

export function Array_from<T, U>(
  source: Iterable<T> | { length: number },
  convert?: (item: T | undefined, index: number) => U,
): unknown[] {
  const items: unknown[] = [];
  if (typeof source === "string" || Array.isArray(source) || isBuffer(source) || isIterable(source))
    for (const item of source as Iterable<T>) push(items, convert ? convert(item, items.length) : item);
  else {
    const { length } = source as { length: number };
    for (let index = 0; index < Math.trunc(length); index++) push(items, convert?.(undefined, index));
  }
  return items;
}

export function String_fromCharCode(code?: number, ...more: number[]): string {
  if (code === undefined) return "";
  return more.reduce((text, each) => text + fromCharCode(each & 0xffff), fromCharCode(code & 0xffff));
}

export function Number_isInteger(value: unknown): boolean {
  return typeof value === "number" && Number_isFinite(value) && Math.floor(value) === value;
}

export function Number_isFinite(value: unknown): boolean {
  return typeof value === "number" && value !== Infinity && value !== -Infinity;
}

/** Whatever would give NaN has stopped the game already. */
export function Number_isNaN(_value: unknown): boolean {
  return false;
}

export function String_fromCodePoint(...codes: number[]): string {
  return codes.reduce((text, code) => text + fromCharCode(code), "");
}

export function Object_is(first: unknown, second: unknown): boolean {
  return first === second;
}

export function ArrayBuffer_isView(value: unknown): boolean {
  return isBuffer(value) || value instanceof DataView;
}

export function Reflect_get<T>(object: Record<string, T>, key: string): T {
  return object[key];
}

export function Reflect_has(object: object, key: string): boolean {
  return key in object;
}

/** An error has no stack to trim. */
export function Error_captureStackTrace(): void {}

export const Object_freeze = <T>(value: T): T => Object.freeze(value);
export const Object_isFrozen = (value: unknown): boolean => Object.isFrozen(value);

const text = (value: unknown): string => String(value);
const truth = (value: unknown): boolean => Boolean(value);

export {
  Number_isFinite as isFinite,
  Number_isInteger as Number_isSafeInteger,
  Number_isNaN as isNaN,
  text as String,
  truth as Boolean,
};

export const Math_abs = (value: number): number => Math.abs(value);
export const Math_floor = (value: number): number => Math.floor(value);
export const Math_ceil = (value: number): number => Math.ceil(value);
export const Math_round = (value: number): number => Math.round(value);
export const Math_trunc = (value: number): number => Math.trunc(value);
export const Math_sqrt = (value: number): number => Math.sqrt(value);
export const Math_sin = (value: number): number => Math.sin(value);
export const Math_cos = (value: number): number => Math.cos(value);
export const Math_tan = (value: number): number => Math.tan(value);
export const Math_asin = (value: number): number => Math.asin(value);
export const Math_acos = (value: number): number => Math.acos(value);
export const Math_atan = (value: number): number => Math.atan(value);
export const Math_exp = (value: number): number => Math.exp(value);
export const Math_log = (value: number): number => Math.log(value);
export const Math_log2 = (value: number): number => Math.log2(value);
export const Math_atan2 = (y: number, x: number): number => Math.atan2(y, x);
export const Math_pow = (base: number, exponent: number): number => base ** exponent;
export const Math_imul = (first: number, second: number): number => Math.imul(first, second);
export const Math_random = (): number => Math.random();
