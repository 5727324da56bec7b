// Sparks that fall, slow down, bounce and start again: fractions in the fields of objects.
class Particle {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  life = 0;

  launch(seed: number): void {
    this.x = 160;
    this.y = 200;
    this.vx = ((seed % 17) - 8) * 0.25;
    this.vy = -2 - (seed % 5) * 0.5;
    this.life = 20 + (seed % 30);
  }

  step(): void {
    this.vy += 0.125;
    this.vx *= 0.98;
    this.x += this.vx;
    this.y += this.vy;
    if (this.y > 220) {
      this.y = 220;
      this.vy *= -0.6;
    }
    this.life--;
  }
}

const particles: Particle[] = [];
for (let i = 0; i < 100; i++) particles.push(new Particle());
let launched = 0;

export function update(): void {
  for (const particle of particles) {
    if (particle.life === 0) particle.launch(launched++);
    particle.step();
  }
}

export function draw(): void {
  let sum = 0;
  for (const particle of particles) sum += Math.floor(particle.x + particle.y);
  console.log(sum);
}
