import { randomInt } from "stripline";
import { CAR_WIDTH, player, SEGMENT_SPEED } from "./player";
import { course, VEHICLE_KINDS } from "./world.bake";

/** In segments. */
const CAR_LENGTH = 2.8;
const OUT_OF_SIGHT = 250;
const BEHIND_CAMERA = -4;
const LANE_WIDTH = 2 / 3;
/** Each lane keeps to one speed, so that cars never drive through each other. */
const LANE_SPEEDS = [170, 140, 110];
const MOST_CARS = 12;

class Car {
  /** Segments from the player. */
  ahead = 0;
  x = 0;
  /** Segments in each update. */
  pace = 0;
  kind = 0;
}

const cars: Car[] = [];
for (let i = 0; i < MOST_CARS; i++) cars.push(new Car());
let count = 0;

/** Sends a car out ahead of all the others. */
function release(car: Car, nearest: number): void {
  let ahead = nearest;
  for (let i = 0; i < count; i++) ahead = Math.max(ahead, cars[i].ahead + 12);
  const lane = randomInt(3);
  car.ahead = ahead + randomInt(18);
  car.x = (lane - 1) * LANE_WIDTH;
  car.pace = LANE_SPEEDS[lane] / SEGMENT_SPEED;
  car.kind = randomInt(VEHICLE_KINDS);
}

export function clearTraffic(): void {
  count = 0;
}

export function addTraffic(more: number, nearest: number = OUT_OF_SIGHT): void {
  for (let i = 0; i < more && count < MOST_CARS; i++) {
    release(cars[count], nearest);
    count++;
  }
}

function collide(car: Car, wasAhead: number): void {
  const apart = player.x - car.x;
  if (Math.abs(apart) >= CAR_WIDTH) return;
  if (wasAhead >= CAR_LENGTH) {
    car.ahead = CAR_LENGTH;
    player.bump(car.pace * SEGMENT_SPEED * 0.7, apart / 4);
  } else {
    player.bump(player.speed * 0.9, apart < 0 ? -0.1 : 0.1);
  }
}

/** Moves the cars, given how far the player has just gone. */
export function updateTraffic(moved: number): void {
  for (let i = 0; i < count; i++) {
    const car = cars[i];
    const wasAhead = car.ahead;
    // Cars that have got away wait, out of sight, for the player to catch up.
    car.ahead += (wasAhead < OUT_OF_SIGHT * 2 ? car.pace : 0) - moved;
    if (car.ahead < BEHIND_CAMERA) release(car, OUT_OF_SIGHT);
    else if (car.ahead < CAR_LENGTH && car.ahead > -1) collide(car, wasAhead);
  }
}

export function showTraffic(): void {
  for (let i = 0; i < count; i++) {
    const car = cars[i];
    if (car.ahead > OUT_OF_SIGHT) continue;
    const aside = car.x - course.x;
    // A car that is near and off to one side shows the flank that faces the middle of the screen.
    const flank = Math.abs(aside) * 50 > car.ahead + 14 ? 1 : 0;
    course.show(car.kind * 2 + flank, car.ahead, car.x, flank === 1 && aside > 0);
  }
}
