// The game of life: nested loops over a grid of bytes.
const SIZE = 18;
let cells = new Uint8Array(SIZE * SIZE);
let next = new Uint8Array(SIZE * SIZE);
for (let y = 1; y < SIZE - 1; y++) {
  for (let x = 1; x < SIZE - 1; x++) cells[y * SIZE + x] = (x * x + y * 7) % 5 < 2 ? 1 : 0;
}

export function update(): void {
  for (let y = 1; y < SIZE - 1; y++) {
    for (let x = 1; x < SIZE - 1; x++) {
      const i = y * SIZE + x;
      const above = cells[i - SIZE - 1] + cells[i - SIZE] + cells[i - SIZE + 1];
      const below = cells[i + SIZE - 1] + cells[i + SIZE] + cells[i + SIZE + 1];
      const around = above + cells[i - 1] + cells[i + 1] + below;
      next[i] = around === 3 || (around === 2 && cells[i] === 1) ? 1 : 0;
    }
  }
  [cells, next] = [next, cells];
}

export function draw(): void {
  let sum = 0;
  for (let i = 0; i < cells.length; i++) sum += cells[i] * i;
  console.log(sum);
}
