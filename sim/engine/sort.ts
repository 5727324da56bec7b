export const INDEX_BITS = 10;
export const MOST_KEYS = 1 << INDEX_BITS;

export function keyIndex(key: number): number {
  return key & (MOST_KEYS - 1);
}

/** The first keys of a buffer, as the unsigned words that they are sorted as. */
export function keysIn(buffer: Int32Array, count: number): Uint32Array {
  return new Uint32Array(buffer.buffer, buffer.byteOffset, Math.max(count, 0));
}
