/**
 * The meaning of every operator. To *trap* is to stop the game with a file, a line and a cure; `catch` never sees a
 * trap. The simulator checks every trap. A board may leave checks out, since a run that the simulator completes has none.
 */
export type Operator =
  | ArithmeticOperator
  | BitwiseOperator
  | ConversionOperator
  | MathOperator
  | ComparisonOperator
  | LogicOperator
  | StringOperator
  | SequenceOperator
  | TableOperator
  | "print";

/**
 * Operands are any mix of `int`, `fix` and `wide`. The operator works on their exact values, rounds as stated, and
 * traps if the result does not fit the expression's type. That type is `fix` if an operand is, and otherwise `int` or
 * `wide`, unless stated. Dividing by zero traps. There is no -0.
 */
export type ArithmeticOperator =
  | "add"
  | "subtract"
  /** Rounds down. */
  | "multiply"
  /** Integer operands, the second an `int`, and a `wide` result: their product over 65536, rounded down. */
  | "multiplyQ16"
  /** An integer operand, which is a number times 65536. Gives that number's square root as a `fix`, rounded down. */
  | "sqrtQ16"
  /** Always gives a `fix`. Rounds toward zero. */
  | "divide"
  /** Integer operands and result. Rounds down. */
  | "floorDivide"
  /** Integer operands and result. Rounds toward zero. */
  | "truncDivide"
  /** Has the sign of the left operand, as in JavaScript. */
  | "remainder"
  | "negate"
  | "abs"
  /** Two operands, both of the result's type. */
  | "min"
  | "max";

/**
 * Operands are `int` or `wide`, and are wrapped to 32 bits; shift counts to 5 bits. The result is an `int`, except
 * that `shiftRightUnsigned` gives a `wide` unless its count is a constant from 1 to 31. None traps.
 */
export type BitwiseOperator =
  "bitAnd" | "bitOr" | "bitXor" | "bitNot" | "shiftLeft" | "shiftRight" | "shiftRightUnsigned" | "imul";

export type ConversionOperator =
  /** `int` or `wide` to the expression's number type, keeping the value. Traps if it does not fit. */
  | "convert"
  /** `fix` to `int`. `round` takes halves up, as `Math.round` does. */
  | "floor"
  | "ceil"
  | "round"
  | "trunc"
  /** `fix` to `int` and back, keeping the bits. */
  | "toQ16"
  | "fromQ16"
  /** To a union that has every member of the operand's type. The value is unchanged. */
  | "widen"
  /** From a union to some of its members. The value is unchanged. Traps if it is of another type. */
  | "narrow";

/**
 * The engine's integer routines. Operands and results are `fix`, except that `sqrt` also takes an `int` or `wide`.
 * Angles are in radians. An argument outside the domain, or a result that does not fit, traps.
 */
export type MathOperator =
  "sqrt" | "sin" | "cos" | "tan" | "asin" | "acos" | "atan" | "atan2" | "hypot" | "exp" | "log" | "log2" | "pow";

/**
 * Two numbers of any types compare by exact value, and two strings by code unit. `equal` and `notEqual` also take two
 * operands of any one type, a union included, and then mean `===` and `!==`.
 */
export type ComparisonOperator = "equal" | "notEqual" | "less" | "lessOrEqual" | "greater" | "greaterOrEqual";

export type LogicOperator =
  /** Any type to `bool`, by JavaScript's rule: an empty array is true. */
  | "truthy"
  | "not"
  /** `bool` operands. The right one is evaluated only if it is needed. */
  | "and"
  | "or"
  /** (test: bool, then, otherwise), the last two of the result's type. Only one of them is evaluated. */
  | "conditional";

export type StringOperator =
  /** Two or more strings. */
  | "concat"
  /** An `int`, `wide`, `fix` or `bool`. A `fix` gives the shortest decimal that rounds to it, so 0.1 prints as "0.1". */
  | "toText"
  /** (text, index) gives an `int`. Traps out of range. */
  | "charCode"
  /** (code) gives a string of one unit. Traps unless the code is from 0 to 0xFFFF and no surrogate. */
  | "fromCharCode"
  /** (text, part, from) gives the first index of `part` at or after `from`, or -1. Needs 0 <= from <= length. */
  | "find";

/**
 * Indices and lengths are `int`. What an operator *needs* is guaranteed by the prelude, and needs no check.
 * Where it says buffer, `length` and `element` also take a union of buffer types.
 */
export type SequenceOperator =
  /** The operands, whose types may differ, as a new array; or, of a buffer type, `int` or `wide` operands, wrapped. */
  | "list"
  /**
   * (length) gives a buffer of zeros or an array of unset elements, by the expression's type.
   * (length, value) gives an array filled with the value. Traps on a negative length.
   */
  | "allocate"
  /** Of a string, array or buffer. */
  | "length"
  /**
   * (sequence, index). A string gives a string of one unit; a `Uint32Array` gives a `wide`, other buffers an `int`.
   * Traps out of range, and on an unset element unless the type has `undefined`, which it then gives.
   * As a target, a buffer takes an `int` or `wide` and wraps it.
   */
  | "element"
  /** (sequence, start, end) gives a copy of part of a string, array or buffer. Needs 0 <= start <= end <= length. */
  | "slice"
  /**
   * (buffer, start, end) gives a buffer that shares those elements. Needs the same. If the result is of another type, the
   * buffer holds all the bytes of an `ArrayBuffer`, and the range counts the result's elements.
   * (buffer) gives a `Uint8Array` that shares all its bytes. Traps if the buffer is a view of only part of another.
   */
  | "view"
  /** (to, at, from, start, end) copies between buffers of one type, which may overlap. Needs both ranges to fit. */
  | "copy"
  /** (array, value) gives `undefined`. (array) adds an unset element. */
  | "push"
  /** (array) removes and gives the last element. Needs one. */
  | "pop"
  /** (array, index, value) gives `undefined`. Needs 0 <= index <= length. */
  | "insert"
  /** (array, index) removes and gives that element. Needs it to exist. */
  | "remove"
  /** (array, index) lets go of what an element refers to, and gives `undefined`. Needs it to exist, and not to be read until it is set. */
  | "release"
  /** (array, length) drops the elements from there on, and gives `undefined`. Needs 0 <= length <= its length. */
  | "truncate";

/** All the keys of one table have one type, which can be any but `wide`. References are keys by identity. */
export type TableOperator =
  | "newTable"
  /** (table, key) gives the key's integer, or -1. */
  | "tableGet"
  /** (table, key, integer) gives `undefined`. */
  | "tableSet"
  /** (table, key) gives `undefined`. Needs the key to be there. */
  | "tableDelete";

const writers = new Set<Operator>([
  "copy",
  "push",
  "pop",
  "insert",
  "remove",
  "release",
  "truncate",
  "tableSet",
  "tableDelete",
  "print",
]);

/** Whether the operator changes anything. `print` writes its one string to the console, as a line. */
export function isWriter(operator: Operator): boolean {
  return writers.has(operator);
}
