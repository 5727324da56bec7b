// Sprites that drift by a generator of their own, and are kept in drawing order by an insertion sort.
const sprites: { id: number; depth: number }[] = [];
for (let id = 0; id < 48; id++) sprites.push({ id, depth: id * 4 });
let seed = 1;

function random(range: number): number {
  seed = (seed * 9301 + 49297) % 233280;
  return seed % range;
}

export function update(): void {
  for (const sprite of sprites) sprite.depth += random(31) - 15;
  for (let i = 1; i < sprites.length; i++) {
    const sprite = sprites[i];
    let j = i;
    for (; j > 0 && sprites[j - 1].depth > sprite.depth; j--) sprites[j] = sprites[j - 1];
    sprites[j] = sprite;
  }
}

export function draw(): void {
  let sum = 0;
  for (let i = 0; i < sprites.length; i++) sum += sprites[i].id * i;
  console.log(sum);
}
