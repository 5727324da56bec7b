// Every bullet against every enemy: methods, and fields that hold integers.
class Box {
  constructor(
    public x: number,
    public y: number,
    readonly size: number,
    readonly speed: number,
  ) {}

  overlaps(other: Box): boolean {
    return (
      this.x < other.x + other.size &&
      other.x < this.x + this.size &&
      this.y < other.y + other.size &&
      other.y < this.y + this.size
    );
  }
}

const bullets: Box[] = [];
const enemies: Box[] = [];
for (let i = 0; i < 12; i++) bullets.push(new Box(i * 26, (i * 53) % 240, 4, 5 + (i % 3)));
for (let i = 0; i < 16; i++) enemies.push(new Box((i * 71) % 320, i * 14, 20, 1 + (i % 4)));
let hits = 0;

export function update(): void {
  for (const enemy of enemies) enemy.x = (enemy.x + enemy.speed) % 320;
  for (const bullet of bullets) {
    bullet.y -= bullet.speed;
    if (bullet.y < 0) bullet.y = 240;
    for (const enemy of enemies) {
      if (bullet.overlaps(enemy)) {
        hits++;
        bullet.y = 240;
        break;
      }
    }
  }
}

export function draw(): void {
  console.log(hits);
}
