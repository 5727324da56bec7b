/**
 * The prelude is JavaScript's library, written in the language that games are, and specialised like any other code.
 * These are the operators of the IR that it stands on. compiler/ir/operators.ts says what each needs.
 */
export type Buffer = Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array;

/** An array or a typed array. */
export interface Sequence<T> {
  readonly length: number;
  [index: number]: T;
}

export type Table = unknown;

/** Stops the game. The message must be a constant. */
export declare function trap(message: string): never;
export declare function print(line: string): void;

/** These are constants of each specialisation, and the way that a test or `===` rules out is not compiled. */
export declare function argumentCount(): number;
export declare function isFraction(value: number): boolean;
export declare function isAlike(first: Buffer, second: ArrayLike<number>): boolean;
export declare function bufferName(buffer: Buffer): string;
/** Whether it is a typed array, in a game that looks at one `ArrayBuffer` through several. */
export declare function mayOverlap(items: ArrayLike<number>): boolean;
export declare function mayHoldUndefined(items: Sequence<unknown>): boolean;
/** Whether the array can get shorter during this function, as it does if a callback removes from it. */
export declare function mayShrink(items: Sequence<unknown>): boolean;
/** Whether a comparator is plainly a true ordering, which changes nothing and does not look at the array. */
export declare function isOrdering<T>(compare: (a: T, b: T) => number, items: Sequence<T>): boolean;
/** Whether the game has a `try`. If not, a trap does the work of an error in less code, and can name a cure. */
export declare function isCaught(): boolean;

/** `Object.entries`, with each value converted before it joins the others, so that a large integer meets no fraction. */
export declare function entriesThrough<A, B, R>(
  object: object,
  convert: (value: unknown, first: A, second: B) => R,
  first: A,
  second?: B,
): [string, R][];

export declare function isBuffer(value: unknown): value is Buffer;
/** The name of an object's class, or of a function. It is empty for an object literal. */
export declare function className(object: object): string;

export declare function isIterable(object: object): boolean;

/** Runs a generator to its next `yield`, and says whether it came to one. */
export declare function resume(generator: object): boolean;

export declare function charCode(text: string, index: number): number;
export declare function fromCharCode(code: number): string;
export declare function find(text: string, part: string, from: number): number;

/** A typed array of the same type, or else an array whose elements are unset. */
export declare function blank<T>(like: Sequence<unknown>, length: number): Sequence<T>;
export declare function slice<S>(sequence: S, start: number, end: number): S;
export declare function view<B extends Buffer>(buffer: B, start: number, end: number): B;
/** Traps unless the typed array is all of its `ArrayBuffer`. */
export declare function bytesOf(buffer: Buffer): Uint8Array;
/** An array that starts empty and lasts from call to call. Each specialisation of a function has its own. */
export declare function pool<T>(): T[];
export declare function copy(to: Buffer, at: number, from: ArrayLike<number>, start: number, end: number): void;
export declare function push<T>(array: T[], item: T): void;
export declare function pushHole<T>(array: T[]): void;
/** Whether an element that was read from these is a hole. It is a constant for most arrays. */
export declare function isHole<T>(items: Sequence<T>, item: T): boolean;
export declare function pop<T>(array: T[]): T;
export declare function insert<T>(array: T[], index: number, item: T): void;
export declare function remove<T>(array: T[], index: number): T;
/** Lets the collector have an element that is not read again until it is set. */
export declare function release<T>(array: T[], index: number): void;
export declare function truncate<T>(array: T[], length: number): void;

/** `keys` is the list in which the table's keys are kept. It decides their type. */
export declare function newTable(): Table;
export declare function tableGet<K>(table: Table, keys: K[], key: K): number;
export declare function tableSet<K>(table: Table, keys: K[], key: K, index: number): void;
export declare function tableDelete<K>(table: Table, keys: K[], key: K): void;

/** Stands for the functions that `bind` makes. */
export declare function bound(): unknown;
