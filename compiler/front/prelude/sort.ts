/** `sort`. Every stable sort gives one result for a true ordering, so only other comparators need V8's own steps. */
import { put } from "./iterables.ts";
import {
  isBuffer,
  isOrdering,
  mayHoldUndefined,
  mayShrink,
  pool,
  pop,
  push,
  release,
  type Sequence,
  slice,
} from "./primitives.ts";
import { type Compare, halvingSort, timSort } from "./sort-steps.ts";

/** Runs this long are sorted by insertion, which allocates nothing and is quick on what is nearly in order. */
const RUN = 32;

/** A working copy up to this long is kept for the next sort. */
const MOST_KEPT = 64;

function isAfter<T>(items: Sequence<T>, a: T, b: T, compare?: Compare<T>): boolean {
  if (a === undefined || b === undefined) return b !== undefined;
  if (compare) return compare(a, b) > 0;
  return isBuffer(items) ? (a as number) > (b as number) : `${a}` > `${b}`;
}

function insertionSort<T>(items: Sequence<T>, start: number, end: number, compare?: Compare<T>): void {
  for (let next = start + 1; next < end; next++) {
    const item = items[next];
    let index = next;
    for (; index > start && isAfter(items, items[index - 1], item, compare); index--) items[index] = items[index - 1];
    items[index] = item;
  }
}

function merge<T>(items: Sequence<T>, start: number, middle: number, end: number, compare?: Compare<T>): void {
  if (!isAfter(items, items[middle - 1], items[middle], compare)) return;
  const left = slice(items, start, middle);
  for (let low = 0, high = middle, to = start; low < left.length; to++) {
    if (high < end && isAfter(items, left[low], items[high], compare)) items[to] = items[high++];
    else items[to] = left[low++];
  }
}

/** A stable merge sort, without recursion. */
function sortInPlace<T>(items: Sequence<T>, compare?: Compare<T>): void {
  const { length } = items;
  for (let start = 0; start < length; start += RUN) insertionSort(items, start, Math.min(start + RUN, length), compare);
  for (let width = RUN; width < length; width *= 2) {
    for (let start = 0; start + width < length; start += 2 * width) {
      merge(items, start, start + width, Math.min(start + 2 * width, length), compare);
    }
  }
}

/** The array stays as it is until the end, so a comparator may read it, write to it or throw. */
function sortAside<T>(items: Sequence<T>, compare: Compare<T>): void {
  const { length } = items;
  const spares = pool<T[]>();
  const isKept = length <= MOST_KEPT;
  const work: T[] = isKept && spares.length > 0 ? pop(spares) : [];
  let count = 0;
  for (let index = 0; index < length; index++) {
    const item = items[index];
    if (item !== undefined) put(work, count++, item);
  }
  if (isBuffer(items)) halvingSort(work, count, compare);
  else timSort(work, count, compare);
  const hasGaps = mayHoldUndefined(items);
  for (let index = 0; index < length; index++) {
    const item = hasGaps && index >= count ? (undefined as T) : work[index];
    if (mayShrink(items)) put(items as T[], index, item);
    else items[index] = item;
  }
  if (!isKept) return;
  for (let index = 0; index < work.length; index++) release(work, index);
  push(spares, work);
}

export function sort<T>(items: Sequence<T>, compare?: Compare<T>): Sequence<T> {
  if (compare === undefined || isOrdering(compare, items)) sortInPlace(items, compare);
  else sortAside(items, compare);
  return items;
}

export function toSorted<T>(items: Sequence<T>, compare?: Compare<T>): Sequence<T> {
  return sort(slice(items, 0, items.length), compare);
}
