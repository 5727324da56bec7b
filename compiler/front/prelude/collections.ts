import { newTable, release, tableDelete, tableGet, tableSet } from "./primitives.ts";

/**
 * Keys in the order in which they came, with a table of where each is. Every entry has a serial number, which is
 * inverted when it is deleted. Gaps are closed only now and then, and a loop finds its place again by the serial.
 * compiler/front/lower/iteration.ts and compiler/front/source/pins.ts know these fields by name. The `$` keeps them out of
 * the way of a game's subclass.
 */
abstract class Keyed<K> {
  size = 0;
  protected $table = newTable();
  protected readonly $keyList: K[] = [];
  protected readonly $serials: number[] = [];
  private $issued = 0;

  has(key: K): boolean {
    return this.$indexOf(key) >= 0;
  }

  delete(key: K): boolean {
    const index = this.$indexOf(key);
    if (index < 0) return false;
    tableDelete(this.$table, this.$keyList, key);
    this.$serials[index] = ~this.$serials[index];
    this.$release(index);
    this.size--;
    if (this.$keyList.length > 2 * this.size + 8) this.$compact();
    return true;
  }

  clear(): void {
    this.$table = newTable();
    this.size = 0;
    this.$shorten();
  }

  keys(): K[] {
    return this.$present(this.$keyList);
  }

  /** Where the entry after this one is now, or -1. A loop starts from -1 and -1. */
  $after(index: number, serial: number): number {
    const serials = this.$serials;
    const isInPlace = index >= 0 && index < serials.length && (serials[index] === serial || serials[index] === ~serial);
    for (let next = isInPlace ? index + 1 : 0; next < serials.length; next++) if (serials[next] > serial) return next;
    return -1;
  }

  protected $indexOf(key: K): number {
    return tableGet(this.$table, this.$keyList, key);
  }

  protected $present<T>(list: T[]): T[] {
    const present: T[] = [];
    for (let index = 0; index < list.length; index++) if (this.$serials[index] >= 0) present.push(list[index]);
    return present;
  }

  protected $release(index: number): void {
    release(this.$keyList, index);
  }

  protected $append(key: K): void {
    tableSet(this.$table, this.$keyList, key, this.$keyList.length);
    this.$keyList.push(key);
    this.$serials.push(this.$issued++);
    this.size++;
  }

  protected $move(from: number, to: number): void {
    this.$keyList[to] = this.$keyList[from];
    this.$serials[to] = this.$serials[from];
    tableSet(this.$table, this.$keyList, this.$keyList[to], to);
  }

  protected $shorten(): void {
    this.$keyList.length = this.size;
    this.$serials.length = this.size;
  }

  private $compact(): void {
    for (let from = 0, to = 0; to < this.size; from++) if (this.$serials[from] >= 0) this.$move(from, to++);
    this.$shorten();
  }
}

export class OrderedSet<K> extends Keyed<K> {
  constructor(keys?: Iterable<K> | null) {
    super();
    if (keys) for (const key of keys) this.add(key);
  }

  add(key: K): this {
    if (this.$indexOf(key) < 0) this.$append(key);
    return this;
  }

  forEach(visit: (key: K, again: K, set: this) => void): void {
    for (const key of this as unknown as Set<K>) visit(key, key, this);
  }

  values(): K[] {
    return this.keys();
  }

  entries(): [K, K][] {
    return this.keys().map((key): [K, K] => [key, key]);
  }
}

export class OrderedMap<K, V> extends Keyed<K> {
  private readonly $valueList: V[] = [];

  constructor(entries?: Iterable<readonly [K, V]> | null) {
    super();
    if (entries) for (const [key, value] of entries) this.set(key, value);
  }

  get(key: K): V | undefined {
    const index = this.$indexOf(key);
    return index < 0 ? undefined : this.$valueList[index];
  }

  set(key: K, value: V): this {
    const index = this.$indexOf(key);
    if (index >= 0) this.$valueList[index] = value;
    else {
      this.$append(key);
      this.$valueList.push(value);
    }
    return this;
  }

  forEach(visit: (value: V, key: K, map: this) => void): void {
    for (const [key, value] of this as unknown as Map<K, V>) visit(value, key, this);
  }

  values(): V[] {
    return this.$present(this.$valueList);
  }

  entries(): [K, V][] {
    return [...(this as unknown as Map<K, V>)];
  }

  protected override $release(index: number): void {
    super.$release(index);
    release(this.$valueList, index);
  }

  protected override $move(from: number, to: number): void {
    super.$move(from, to);
    this.$valueList[to] = this.$valueList[from];
  }

  protected override $shorten(): void {
    super.$shorten();
    this.$valueList.length = this.size;
  }
}
