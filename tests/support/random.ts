/** A seeded source of test data. */
export class Random {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x632be5ab);
  }

  /** Any int32. */
  word() {
    this.state = (this.state + 0x9e3779b9) | 0;
    let value = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    value = Math.imul(value ^ (value >>> 15), 0x735a2d97);
    return value ^ (value >>> 15);
  }

  /** From `low` to `high`, both included. */
  int(low, high) {
    return low + ((this.word() >>> 0) % (high - low + 1));
  }

  chance(probability) {
    return this.word() >>> 0 < probability * 2 ** 32;
  }

  pick(choices) {
    return choices[this.int(0, choices.length - 1)];
  }
}
