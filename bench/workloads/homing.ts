// Missiles that turn towards a circling target: trigonometry, roots and quotients.
const missiles: { x: number; y: number; speed: number }[] = [];
for (let i = 0; i < 40; i++) missiles.push({ x: 10 + i * 3, y: 20 + (i % 7) * 10, speed: 1 + (i % 4) / 4 });
let time = 0;

export function update(): void {
  time += 0.0625;
  const targetX = 80 + 40 * Math.cos(time);
  const targetY = 60 + 30 * Math.sin(time);
  for (const missile of missiles) {
    const dx = targetX - missile.x;
    const dy = targetY - missile.y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    const angle = Math.atan2(dy, dx) + 0.5 / (1 + distance);
    const step = Math.min(missile.speed, distance / 2);
    missile.x += Math.cos(angle) * step;
    missile.y += Math.sin(angle) * step;
  }
}

export function draw(): void {
  let sum = 0;
  for (const missile of missiles) sum += Math.floor(missile.x + missile.y);
  console.log(sum);
}
