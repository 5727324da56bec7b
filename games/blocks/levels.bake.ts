// A cell is its height, where 0 is water, then what is on it: the robot (@), a crate (#), a gem (*) or a tree (T).
const MAPS = [
  {
    hint: "A crate in the water is a bridge.",
    cells: `
      2T 2. 1. 0. 2. 3* 2.
      2. 1. 1. 0. 1. 2. 1.
      1. 1. 1. 0. 1. 1. 1T
      1@ 1# 1. 0. 1. 1. 1.
      1. 1. 1. 0. 0. 1. 1*
      1T 1. 1. 1. 0. 0. 0.
      0. 1. 1* 1. 0. 0. 0.`,
  },
  {
    hint: "You can climb one step, or one crate.",
    cells: `
      4* 4. 3. 3. 3T 0. 0.
      4T 3. 3. 3. 3. 1. 1T
      3. 3* 3. 1. 1. 1. 1.
      0. 1. 1. 1. 1. 1. 1.
      0. 1. 1. 1. 1T 1. 1.
      0. 1. 1. 1# 1. 1@ 1.
      0. 0. 1. 1. 1. 1* 0.`,
  },
  {
    hint: "Crates fall. Plan before you push.",
    cells: `
      3T 2. 2. 2. 0. 3. 4*
      2. 2@ 2# 2. 1. 3. 3.
      2. 2# 2. 2. 1. 1. 3T
      2. 2. 2. 1. 1. 1. 1.
      1. 1. 1. 1. 1T 1. 1.
      0. 0. 0. 0. 0. 0. 0.
      0. 1T 1* 1. 0. 0. 0.`,
  },
  {
    hint: "Three crates, and none to spare.",
    cells: `
      4* 3. 3T 0. 0. 2T 2.
      3. 3. 1. 0. 1. 1. 1.
      1T 1. 1. 0. 1. 1# 1.
      0. 1. 1. 0. 1# 1. 1.
      0. 1. 1. 0. 1. 1# 1@
      0. 0. 0. 0. 1. 1. 1.
      1* 1. 0. 1. 1. 1. 1T`,
  },
];

export const SIZE = 7;

export const levels = MAPS.map(({ hint, cells }) => {
  const words = cells.trim().split(/\s+/);
  const where = (mark: string): Uint8Array =>
    Uint8Array.from(words.flatMap((word, i) => (word[1] === mark ? [i] : [])));
  return {
    hint,
    heights: Uint8Array.from(words, (word) => Number(word[0])),
    start: where("@")[0],
    crates: where("#"),
    gems: where("*"),
    trees: where("T"),
  };
});
