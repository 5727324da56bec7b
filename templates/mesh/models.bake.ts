import { Model, mesh, ring } from "stripline/bake";

export const ship = mesh(
  new Model()
    .loft([ring(6, 0.4, 0.3, [0, 0, -1]), ring(6, 0.6, 0.45, [0, 0, -0.2]), ring(6, 0.05, 0.05, [0, 0, 1.6])], "#dde")
    .box([-1.5, -0.1, -0.9], [1.5, 0, -0.3], "#e43")
    .box([-0.04, 0.1, -1], [0.04, 0.8, -0.5], "#e43"),
);

export const tower = mesh(new Model().box([-1, 0, -1], [1, 5, 1], "#68c").box([-0.5, 5, -0.5], [0.5, 6, 0.5], "#fc4"));
