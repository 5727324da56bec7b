// Distances through a maze, breadth first: a queue in a typed array, and a small function in the inner loop.
const COLUMNS = 16;
const CELLS = COLUMNS * 14;
const walls = new Uint8Array(CELLS);
const distances = new Int16Array(CELLS);
const queue = new Uint16Array(CELLS);
let tail = 0;
let turn = 0;
for (let i = 0; i < CELLS; i++) {
  const x = i % COLUMNS;
  const isEdge = x === 0 || x === COLUMNS - 1 || i < COLUMNS || i >= CELLS - COLUMNS;
  walls[i] = isEdge || (i > 2 * COLUMNS && (i * i) % 11 === 3) ? 1 : 0;
}

function reach(cell: number, distance: number): void {
  if (walls[cell] === 0 && distances[cell] < 0) {
    distances[cell] = distance;
    queue[tail++] = cell;
  }
}

export function update(): void {
  for (let i = 0; i < CELLS; i++) distances[i] = -1;
  tail = 0;
  reach(COLUMNS + 1 + (turn++ % 14), 0);
  for (let head = 0; head < tail; head++) {
    const cell = queue[head];
    const distance = distances[cell] + 1;
    reach(cell - 1, distance);
    reach(cell + 1, distance);
    reach(cell - COLUMNS, distance);
    reach(cell + COLUMNS, distance);
  }
}

export function draw(): void {
  let sum = 0;
  for (const distance of distances) sum += distance;
  console.log(sum);
}
