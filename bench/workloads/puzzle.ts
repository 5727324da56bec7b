// Falling blocks: arrays of arrays, tuples, and array methods that take closures.
const COLUMNS = 10;
const ROWS = 16;
const well: number[][] = [];
for (let y = 0; y < ROWS; y++) well.push(new Array<number>(COLUMNS).fill(0));
// biome-ignore format: a piece a line
const pieces: [number, number][][] = [
  [[0, 0], [1, 0], [0, 1], [1, 1]],
  [[0, 0], [0, 1], [0, 2], [1, 2]],
  [[0, 0], [1, 0], [1, 1], [1, 2]],
];
let dropped = 0;
let lines = 0;

function fits(piece: [number, number][], x: number, y: number): boolean {
  return piece.every(([dx, dy]) => y + dy < ROWS && well[y + dy][x + dx] === 0);
}

export function update(): void {
  const piece = pieces[dropped % 3];
  const x = (dropped++ * 2) % COLUMNS;
  let y = 0;
  while (fits(piece, x, y + 1)) y++;
  for (const [dx, dy] of piece) well[y + dy][x + dx] = 1;
  for (const row of well) {
    if (row.every((cell) => cell !== 0)) {
      row.fill(0);
      lines++;
    }
  }
}

export function draw(): void {
  let sum = lines * 1000;
  for (const row of well) for (const cell of row) sum += cell;
  console.log(sum);
}
