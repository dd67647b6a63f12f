// Shapes and tiles as lists of numbers. crates/snug2d-wasm/src/shape.rs is the other half.

import type { Body } from "./body.js";
import { cellIndex, refuse, whole } from "./error.js";
import type { Vec } from "./geometry.js";
import { begin, put, putBytes, putFlag, putList, putOptional, putVec, putXY } from "./input.js";
import type { Placeable, Shape, Tile, TileRun } from "./shape.js";
import { own, readBytes, readFlag, readList, readNumber, readVec, wasm } from "./wasm.js";

const POINT = 0;
const SEGMENT = 1;
const CIRCLE = 2;
const RECT = 3;
const CAPSULE = 4;
const POLYGON = 5;
const POLYLINE = 6;
const COMPOUND = 7;
const TILES = 8;
const HELD = 9;

/** In the order of their ids. The next id stands for a custom tile. */
export const BUILT_IN_TILES = ["empty", "solid", "one-way", "ramp-up", "ramp-down"] as const;

/** The module reads shapes by recursion, on a stack that must not overflow. */
const MAX_NESTING = 64;

/** Shapes that are costly to build are built once, and then go by a handle. */
const handles = new WeakMap<Shape, number>();

export function hold<Kind extends Shape>(shape: Kind): Kind {
  begin();
  putShape(shape);
  handles.set(shape, own(shape, wasm.shape_hold()));
  return Object.freeze(shape);
}

export function putShape(shape: Shape, depth = 0): void {
  switch (shape?.kind) {
    case "point":
      put(POINT);
      return putVec(shape);
    case "segment":
      put(SEGMENT);
      putVec(shape.from);
      return putVec(shape.to);
    case "circle":
      putXY(CIRCLE, shape.x);
      return putXY(shape.y, shape.radius);
    case "rect":
      put(RECT);
      putVec(shape);
      return putXY(shape.width, shape.height);
    case "capsule":
      put(CAPSULE);
      putVec(shape.from);
      putVec(shape.to);
      return put(shape.radius);
  }
  const handle = handles.get(shape);
  if (handle !== undefined) return putXY(HELD, handle);
  if (depth > MAX_NESTING) refuse(`shapes are nested more than ${MAX_NESTING} deep`);
  switch (shape?.kind) {
    case "polygon":
    case "polyline":
      put(shape.kind === "polygon" ? POLYGON : POLYLINE);
      return putList(shape.points, putVec);
    case "compound":
      put(COMPOUND);
      return putList(shape.shapes, (part) => putShape(part, depth + 1));
    case "tiles":
      put(TILES);
      putVec(shape.size);
      putList(shape.palette, (tile) => putTile(tile, depth + 1));
      return putList(shape.runs, putRun);
    default:
      refuse("not a shape: make one with rect(), circle(), polygon() or the like");
  }
}

function putRun({ column, row, cells }: TileRun): void {
  putXY(cellIndex(column), cellIndex(row));
  const ids = cells instanceof Uint16Array ? cells : Uint16Array.from(cells, (id) => whole(id, "a cell", 0, 0xffff));
  putBytes(new Uint8Array(ids.buffer, ids.byteOffset, ids.byteLength));
}

export function putTile(tile: Tile, depth = 0): void {
  if (typeof tile !== "object" || tile === null) {
    const id = BUILT_IN_TILES.indexOf(tile);
    if (id < 0) refuse(`${String(tile)} is not a tile: use an object, or one of ${BUILT_IN_TILES.join(", ")}`);
    return put(id);
  }
  put(BUILT_IN_TILES.length);
  putOptional(tile.shape, (shape) => putShape(shape, depth));
  putOptional(tile.oneWay === true ? { x: 0, y: -1 } : tile.oneWay || null, putVec);
  putFlag(tile.sensor);
  put(whole(tile.data ?? 0, "a tile's data", 0, 2 ** 32 - 1));
}

export function putPlaced(placed: Placeable): void {
  const body = placed as Partial<Body> | undefined;
  if (putFlag(body?.world?._module === wasm)) {
    const { _handle, index, _generation } = body as Body;
    put(_handle);
    putXY(index, _generation >>> 0);
  } else if (body?.shape === undefined) {
    putShape(placed as Shape);
    putXY(0, 0);
    put(0);
  } else {
    putShape(body.shape);
    putXY(body.x ?? 0, body.y ?? 0);
    put(body.angle ?? 0);
  }
}

export function readShape(): Shape {
  const kind = readNumber();
  switch (kind) {
    case POINT:
      return { kind: "point", ...readVec() };
    case SEGMENT:
      return { kind: "segment", from: readVec(), to: readVec() };
    case CIRCLE:
      return { kind: "circle", ...readVec(), radius: readNumber() };
    case RECT:
      return rectBetween(readVec(), readVec());
    case CAPSULE:
      return { kind: "capsule", from: readVec(), to: readVec(), radius: readNumber() };
    case POLYGON:
    case POLYLINE:
      return { kind: kind === POLYGON ? "polygon" : "polyline", points: readList(readVec) };
    case COMPOUND:
      return { kind: "compound", shapes: readList(readShape) };
    case TILES:
      return { kind: "tiles", size: readVec(), palette: readList(readTile), runs: readList(readRun) };
    default:
      return refuse("this kind of shape has no form in JavaScript");
  }
}

/** Where a width would round to another far side, the corners give the same rectangle exactly. */
function rectBetween(min: Vec, max: Vec): Shape {
  const [width, height] = [max.x - min.x, max.y - min.y];
  if (min.x + width === max.x && min.y + height === max.y) return { kind: "rect", ...min, width, height };
  return { kind: "polygon", points: [min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }] };
}

function readRun(): TileRun {
  return { column: readNumber(), row: readNumber(), cells: new Uint16Array(readBytes().buffer) };
}

export function readTile(): Tile {
  const id = readNumber();
  if (id < BUILT_IN_TILES.length) return BUILT_IN_TILES[id];
  return {
    ...(readFlag() && { shape: readShape() }),
    oneWay: readFlag() && readVec(),
    sensor: readFlag(),
    data: readNumber(),
  };
}
