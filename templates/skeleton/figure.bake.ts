import { Rig } from "stripline/bake";

// In pixels: x is ahead of the figure, y to its right, and z up.
const rig = new Rig({
  head: [0, 0, 34],
  nose: [6, 0, 33],
  chest: [0, 0, 24],
  hips: [0, 0, 14],
  leftHand: [0, -9, 16],
  rightHand: [0, 9, 16],
  leftFoot: [0, -4, 2],
  rightFoot: [0, 4, 2],
});

export const walker = rig.figure([
  { from: "head", radius: 6, color: "#fc9" },
  { from: "nose", radius: 2, color: "#e86" },
  { from: "chest", to: "hips", radius: 5, color: "#e44" },
  { from: "chest", to: "leftHand", radius: 2, color: "#c33" },
  { from: "chest", to: "rightHand", radius: 2, color: "#c33" },
  { from: "hips", to: "leftFoot", radius: 2.5, color: "#248" },
  { from: "hips", to: "rightFoot", radius: 2.5, color: "#248" },
]);

export const walk = rig.animation((time) => {
  const swing = 8 * Math.sin(2 * Math.PI * time);
  const lift = 4 * Math.cos(2 * Math.PI * time);
  return {
    leftFoot: [swing, -4, 2 + Math.max(lift, 0)],
    rightFoot: [-swing, 4, 2 + Math.max(-lift, 0)],
    leftHand: [-swing, -9, 16],
    rightHand: [swing, 9, 16],
  };
});
