import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Rgba } from "./color.ts";
import { context, fileAt, readText } from "./context.ts";
import { BakeError } from "./error.ts";
import { MAX_TRIANGLES } from "./mesh.ts";
import { type Finish, type Material, Model, type Vector } from "./model.ts";
import { checkOptions } from "./options.ts";
import { folded } from "./text.ts";

export interface ObjOptions {
  /** Centres the model, and scales it so that its longest side is this long. */
  size?: number;
  /** Materials by name, in place of the material file's. */
  materials?: Record<string, Material>;
  /** For faces that have no material and no vertex colours. Light grey by default. */
  material?: Material;
}

interface Statement {
  keyword: string;
  words: string[];
  fail(problem: string): never;
}

/** The statements of an OBJ or MTL file, which share their syntax. */
function* statements(path: string): Generator<Statement> {
  const text = readText(path);
  if (text.includes("\0")) throw new BakeError(`${path}: this is not UTF-8 text; export it again as Wavefront OBJ`);
  const lines = text.split(/\r\n?|\n/);
  for (let index = 0; index < lines.length; index++) {
    const where = `${path}, line ${index + 1}`;
    const parts = [lines[index].replace(/(^|\s)#.*/s, "").trimEnd()];
    while (parts.at(-1)?.endsWith("\\") && index + 1 < lines.length) {
      parts.push((parts.pop() as string).slice(0, -1), lines[++index].trimEnd());
    }
    const [keyword, ...words] = parts.join(" ").match(/\S+/g) ?? [];
    const fail = (problem: string): never => {
      throw new BakeError(`${where}: ${problem}`);
    };
    if (keyword) yield { keyword: keyword.toLowerCase(), words, fail };
  }
}

const quoted = (word: string): string => JSON.stringify(word.slice(0, 24));

function numbersOf({ keyword, words, fail }: Statement, least: number): number[] {
  if (words.length < least) fail(`"${keyword}" needs ${least} numbers, and has ${words.length}`);
  return words.map((word) => (Number.isFinite(Number(word)) ? Number(word) : fail(`${quoted(word)} is not a number`)));
}

/** Exporters write the name as their own system saw it, so neither its letter case nor its folder can be trusted. */
function findMaterialFile(objPath: string, name: string): string | undefined {
  const written = join(dirname(objPath), name.replaceAll("\\", "/"));
  const isFile = (path: string): boolean => !!statSync(fileAt(path), { throwIfNoEntry: false })?.isFile();
  const beside = readdirSync(fileAt(dirname(objPath)))
    .filter((file) => folded(file) === folded(basename(written)))
    .map((file) => join(dirname(objPath), file));
  context.inputs.add(context.caller, fileAt(written));
  return [written, ...beside.sort()].find(isFile);
}

function readMaterials(path: string, materials: Map<string, Finish>): void {
  let finish: Finish = { color: "#ccc" };
  for (const statement of statements(path)) {
    if (statement.keyword === "newmtl") {
      finish = { color: "#ccc" };
      materials.set(statement.words.join(" "), finish);
    } else if (/^k[de]$/.test(statement.keyword) && !/^(spectral|xyz)$/i.test(statement.words[0])) {
      const [red, green = red, blue = red] = numbersOf(statement, 1);
      if (statement.keyword === "kd") finish.color = [red * 255, green * 255, blue * 255];
      else finish.glow = Math.max(red, green, blue);
    }
  }
}

/** The vertices of a face, whose corners are written `v`, `v/vt`, `v//vn` or `v/vt/vn`. */
function cornersOf({ words, fail }: Statement, vertices: number[][]): number[][] {
  if (words.length < 3) fail(`a face needs 3 corners, and has ${words.length}`);
  return words.map((word) => {
    if (!/^-?\d+(\/(-?\d+)?){0,2}$/.test(word)) fail(`${quoted(word)} is not a corner, such as 7 or 7/2/5`);
    const index = Number.parseInt(word, 10);
    const vertex = vertices[index < 0 ? vertices.length + index : index - 1];
    return vertex ?? fail(`there is no vertex ${index}; ${vertices.length} come before this line, counted from 1`);
  });
}

/** The mean colour of `v x y z r g b` vertices. */
function vertexColor(corners: number[][]): Rgba | undefined {
  if (corners.some((corner) => corner.length < 6)) return undefined;
  const full = corners.some((corner) => Math.max(...corner.slice(3, 6)) > 1) ? 255 : 1;
  const mean = (i: number): number =>
    corners.reduce((sum, corner) => sum + (corner[i] * 255) / full, 0) / corners.length;
  return [mean(3), mean(4), mean(5), 255];
}

function fitted(model: Model, size: number): Model {
  const [least, greatest] = model.bounds();
  const scale = size / Math.max(...greatest.map((value, axis) => value - least[axis]));
  const moved = (corner: Vector, axis: number): number => (corner[axis] - (least[axis] + greatest[axis]) / 2) * scale;
  return new Model().add(model, (corner) => [moved(corner, 0), moved(corner, 1), moved(corner, 2)]);
}

/**
 * Reads a Wavefront OBJ file, with the diffuse colours and glow of its material file if there is one. The file's
 * forward is -z, as Blender exports it, and becomes +z.
 */
export function loadObj(path: string, options: ObjOptions = {}): Model {
  checkOptions("loadObj()", options, ["size", "materials", "material"]);
  const { size, materials = {}, material = "#ccc" } = options;
  const model = new Model();
  const vertices: number[][] = [];
  const library = new Map<string, Finish>();
  let name = "";
  for (const statement of statements(path)) {
    const { keyword, words, fail } = statement;
    if (keyword === "v") {
      vertices.push(numbersOf(statement, 3));
    } else if (keyword === "usemtl") {
      name = words.join(" ");
    } else if (keyword === "mtllib") {
      // Blender writes one name with its spaces, and the standard has several names.
      const whole = findMaterialFile(path, words.join(" "));
      for (const file of whole ? [whole] : words.map((word) => findMaterialFile(path, word))) {
        if (file) readMaterials(file, library);
      }
    } else if (keyword === "f") {
      if (model.triangles.length + words.length - 2 > MAX_TRIANGLES) {
        fail(`the model passes ${MAX_TRIANGLES} triangles here; simplify it (in Blender, with Decimate)`);
      }
      const corners = cornersOf(statement, vertices);
      const look = Object.hasOwn(materials, name) ? materials[name] : (vertexColor(corners) ?? library.get(name));
      model.polygon(
        corners.map(([x, y, z]): Vector => [x, y, -z]),
        look ?? material,
      );
    } else if (!/^[a-z]\w*$/.test(keyword)) {
      fail(`${quoted(keyword)} does not start an OBJ statement`);
    }
  }
  if (model.triangles.length === 0) throw new BakeError(`${path}: there are no faces in this file`);
  return size === undefined ? model : fitted(model, size);
}
