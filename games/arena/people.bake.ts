// One rig for everybody: its figures, and the layers that move them. x is ahead, y is to the right and z is up.
import { type Color, type Pose, Rig, type RigPiece, shade, type Vector } from "stripline/bake";

const REST = {
  pelvis: [0, 0, 14],
  chest: [0.5, 0, 21],
  head: [1, 0, 28],
  hair: [-0.6, 0, 29.4],
  leftEye: [3.6, -1.5, 29],
  rightEye: [3.6, 1.5, 29],
  leftShoulder: [0.5, -4.5, 22.5],
  rightShoulder: [0.5, 4.5, 22.5],
  leftElbow: [-1, -6, 17.5],
  rightElbow: [-1, 6, 17.5],
  leftHand: [2, -6, 13.5],
  rightHand: [2, 6, 13.5],
  leftHip: [0, -2.2, 13],
  rightHip: [0, 2.2, 13],
  leftKnee: [1, -2.5, 7],
  rightKnee: [1, 2.5, 7],
  leftFoot: [0, -2.8, 1],
  rightFoot: [0, 2.8, 1],
  muzzle: [6, 6, 10],
} satisfies Record<string, Vector>;

type Joint = keyof typeof REST;

const rig = new Rig<Joint>(REST);
export const MUZZLE = rig.points.muzzle;

function person(coat: Color, trousers: Color, skin: Color, hair: Color, armed: boolean) {
  const limbs = (["left", "right"] as const).flatMap((side): RigPiece<Joint>[] => [
    { from: `${side}Hip`, to: `${side}Knee`, radius: 2.1, color: trousers, shadow: false },
    { from: `${side}Knee`, to: `${side}Foot`, radius: 1.8, color: shade(trousers, 0.75) },
    { from: `${side}Shoulder`, to: `${side}Elbow`, radius: 1.9, color: shade(coat, 0.8), shadow: false },
    { from: `${side}Elbow`, to: `${side}Hand`, radius: 1.5, color: skin },
  ]);
  const gun: RigPiece<Joint> = { from: "rightHand", to: "muzzle", radius: 1.2, color: "#202030", forward: 1 };
  return rig.figure([
    ...limbs,
    { from: "pelvis", to: "chest", radius: 4.2, color: coat },
    { from: "head", radius: 3.8, color: skin },
    { from: "hair", radius: 3.8, color: hair, shadow: false, forward: -0.5 },
    { from: "leftEye", to: "rightEye", radius: 0.9, color: "#202030", shadow: false },
    ...(armed ? [gun] : []),
  ]);
}

export const hero = person("#20a8f8", "#304878", "#f89868", "#683018", true);
export const brawler = person("#f04848", "#583848", "#b06840", "#302028", false);
export const gunner = person("#a858e8", "#403060", "#d88058", "#182038", true);

/** A pose of every joint, from where it is at rest. */
function whole(move: (point: Vector) => Vector): Pose<Joint> {
  return Object.fromEntries(Object.entries(REST).map(([name, point]) => [name, move(point)]));
}

/** Tips a point forward about a line that runs from left to right at the height `pivot`. */
function tipped([x, y, z]: Vector, angle: number, pivot: number): Vector {
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  return [x * cosine + (z - pivot) * sine, y, pivot + (z - pivot) * cosine - x * sine];
}

export const walk = rig.animation((time) => {
  const [swing, lift] = [Math.sin(time * 2 * Math.PI), Math.cos(time * 2 * Math.PI)];
  return {
    leftKnee: [2 + swing * 4, -2.5, 7.5 + Math.max(lift, 0) * 2],
    rightKnee: [2 - swing * 4, 2.5, 7.5 + Math.max(-lift, 0) * 2],
    leftFoot: [swing * 8 - 1, -2.8, 1 + Math.max(lift, 0) * 4],
    rightFoot: [-swing * 8 - 1, 2.8, 1 + Math.max(-lift, 0) * 4],
    leftElbow: [-1 - swing * 4, -6, 18],
    rightElbow: [-1 + swing * 4, 6, 18],
    leftHand: [3 - swing * 5, -5.5, 15.5],
    rightHand: [3 + swing * 5, 5.5, 15.5],
    muzzle: [8 + swing * 5, 5.5, 13],
  };
});

export const bounce = rig.animation(
  (time) => whole(([, , z]) => (z > 10 ? [(z - 10) / 9, 0, Math.cos(time * 4 * Math.PI) * 0.8] : [0, 0, 0])),
  { additive: true, frames: 8 },
);

export const aim = rig.pose({
  leftElbow: [5, -4, 20],
  rightElbow: [5.5, 4, 20.5],
  leftHand: [10, 0, 21],
  rightHand: [10.5, 0.8, 21.5],
  muzzle: [17, 0.8, 22],
});

export const recoil = rig.pose({ leftHand: [-3, 0, 1], rightHand: [-3, 0, 1], muzzle: [-4, 0, 4] }, { additive: true });

export const punch = rig.animation(
  (time) => {
    const reach = time < 0.6 ? -time : Math.sin(((time - 0.6) / 0.4) * Math.PI);
    return {
      leftHand: [6, -3, 22],
      rightElbow: [1 + reach * 8, 6 - reach * 2, 21],
      rightHand: [5 + reach * 11, 4 - reach * 3, 23],
    };
  },
  { loop: false, frames: 11 },
);

/** Curls the body round a wheel, and turns the wheel once. */
export const roll = rig.animation(
  (time) => whole(([x, y, z]) => tipped([x * 0.6 - 6, y, 8], (z - 15) / 7.5 + 0.6 + time * 2 * Math.PI, 8)),
  { loop: false, frames: 13 },
);

export const fall = rig.animation(
  (time) => whole(([x, y, z]) => tipped([x, y * (1 + time * 0.5), z], (-time * time * Math.PI) / 2, 2)),
  { loop: false, frames: 6 },
);
