// The planet in the sky. Only the side that faces the camera is made.
import { Model, mesh, mix, type Vector } from "stripline/bake";

const BELTS = ["#ffe0c0", "#f09890", "#ffd0a8", "#c870a0"];

/** A ball of radius 1, lit from the right. */
function globe(): Model {
  const model = new Model();
  const surface = (column: number, belt: number): Vector => {
    const [around, down] = [(column * Math.PI) / 5, (belt * Math.PI) / 6];
    return [-Math.cos(around) * Math.sin(down), Math.cos(down), -Math.sin(around) * Math.sin(down)];
  };
  for (let belt = 0; belt < 6; belt++) {
    for (let column = 0; column < 5; column++) {
      const corners = [surface(column, belt), surface(column, belt + 1), surface(column + 1, belt + 1)];
      const color = mix("#503890", BELTS[belt % BELTS.length], 0.15 + column * 0.21);
      if (belt < 5) model.polygon(corners, { color, glow: 1 });
      if (belt > 0) model.polygon([corners[0], corners[2], surface(column + 1, belt)], { color, glow: 1 });
    }
  }
  return model;
}

function halo(): Model {
  const model = new Model();
  // It starts and ends behind the planet.
  const at = (step: number, radius: number): Vector => {
    const angle = 0.5 + (step * (2 * Math.PI - 1)) / 10;
    return [Math.sin(angle) * radius, Math.cos(angle) * radius * 0.25, Math.cos(angle) * radius];
  };
  for (let i = 0; i < 10; i++) {
    model.polygon([at(i, 1.4), at(i + 1, 1.4), at(i + 1, 2), at(i, 2)], { color: "#f8d0d0", glow: 1 });
  }
  return model;
}

export const planet = mesh(globe().add(halo()));
