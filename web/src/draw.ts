import type { Body } from "./body.js";
import type { Cell, Vec } from "./geometry.js";
import { begin } from "./input.js";
import { readBody, type Roster } from "./results.js";
import { putPlaced } from "./shape-codec.js";
import type { Placeable } from "./shape.js";
import { check, readCell, readNumber, readVec, wasm } from "./wasm.js";

/** A piece of an outline, in the world's coordinates. An arc runs from `start` to `start + sweep`, in radians. */
export type Stroke =
  | { kind: "line"; from: Vec; to: Vec }
  | { kind: "arc"; center: Vec; radius: number; start: number; sweep: number }
  | { kind: "dot"; at: Vec };

/** What a stroke belongs to. */
export interface Style<T = unknown> {
  body: Body<T>;
  cell: Cell | null;
  role: "solid" | "actor" | "sensor" | "one-way";
}

const LINE = 1;
const ARC = 2;
const ROLES = ["solid", "actor", "sensor", "one-way"] as const;

/** @internal Reads every stroke before the pen gets one, since a pen may make calls of its own. */
export function drawStrokes<Rest>(
  reply: number,
  readRest: () => Rest,
  pen: (stroke: Stroke, rest: Rest) => void,
): void {
  check(reply);
  const strokes: [Stroke, Rest][] = [];
  for (let kind = readNumber(); kind !== 0; kind = readNumber()) {
    const at = readVec();
    const [a, b, c] = [readNumber(), readNumber(), readNumber()];
    if (kind === LINE) strokes.push([{ kind: "line", from: at, to: { x: a, y: b } }, readRest()]);
    else if (kind === ARC) strokes.push([{ kind: "arc", center: at, radius: a, start: b, sweep: c }, readRest()]);
    else strokes.push([{ kind: "dot", at }, readRest()]);
  }
  for (const [stroke, rest] of strokes) pen(stroke, rest);
}

/** @internal */
export function readStyle<T>(roster: Roster<T>): Style<T> {
  return { body: readBody(roster), cell: readCell(), role: ROLES[readNumber()] };
}

/** Hands the outline of a shape to `pen`, as lines and arcs. */
export function drawShape(shape: Placeable, pen: (stroke: Stroke) => void): void {
  begin();
  putPlaced(shape);
  drawStrokes(wasm.draw_shape(), () => undefined, pen);
}
