// Three kinds of enemy in one list: inheritance, virtual calls and a state machine.
enum State {
  Waiting,
  Charging,
  Resting,
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

abstract class Actor {
  timer = 0;
  constructor(public x: number) {}
  abstract think(playerX: number): void;
}

class Walker extends Actor {
  direction = 1;
  think(): void {
    this.x += this.direction;
    if (this.x <= 0 || this.x >= 319) this.direction = -this.direction;
  }
}

class Chaser extends Actor {
  think(playerX: number): void {
    this.x += clamp(playerX - this.x, -2, 2);
  }
}

class Charger extends Actor {
  state = State.Waiting;
  think(playerX: number): void {
    switch (this.state) {
      case State.Waiting:
        if (Math.abs(playerX - this.x) < 90) this.state = State.Charging;
        break;
      case State.Charging:
        this.x = clamp(this.x + (playerX > this.x ? 6 : -6), 0, 319);
        if (++this.timer > 4) this.state = State.Resting;
        break;
      case State.Resting:
        if (--this.timer === 0) this.state = State.Waiting;
    }
  }
}

const actors: Actor[] = [];
for (let i = 0; i < 30; i++) actors.push(new Walker(5 + i * 10), new Chaser(i * 9), new Charger(i * 10));
let frame = 0;

export function update(): void {
  const playerX = (frame++ * 13) % 320;
  for (const actor of actors) actor.think(playerX);
}

export function draw(): void {
  let sum = 0;
  for (const actor of actors) sum += actor.x + actor.timer;
  console.log(sum);
}
