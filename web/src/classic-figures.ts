import { begin, putVec } from "./boundary/input.js";
import { wasm } from "./boundary/instance.js";
import { check } from "./boundary/output.js";
import type { Vec } from "./geometry.js";
import { intersects } from "./pair.js";
import type { Placed, Shape } from "./shape/types.js";

/** Any object with two ends. */
export interface Line {
  position: Vec;
  endPosition: Vec;
}

/** A line collider. A new one runs from (0, 0) to (1, 1). */
export class LineCollider implements Line {
  position: Vec = { x: 0, y: 0 };
  endPosition: Vec = { x: 1, y: 1 };
  /** For your own dispatch. Nothing here reads it. */
  colliderType: string = "Line";
}

/** Any object with a centre and a radius. */
export interface Circle {
  position: Vec;
  radius: number;
}

/** Any object with four sides, y up. */
export interface Sides {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** Any object with a centre, a whole width and height, and an angle in radians about that centre. */
export interface OrientedRect {
  position: Vec;
  size: Vec;
  angle: number;
}

const circle = ({ position: { x, y }, radius }: Circle): Shape => ({ kind: "circle", x, y, radius });
const rect = (x: number, y: number, width: number, height: number): Shape => ({ kind: "rect", x, y, width, height });
const upright = ({ left, right, bottom, top }: Sides): Shape => rect(left, bottom, right - left, top - bottom);

function oriented({ position: { x, y }, size, angle }: OrientedRect): Placed {
  return { shape: rect(-size.x / 2, -size.y / 2, size.x, size.y), x, y, angle };
}

/** Whether two figures of a kind meet. Touching counts. */
export const Collision = {
  /** Decided with no rounding at all. A line of no length meets nothing. */
  LineLine: (a: Line, b: Line): boolean => {
    begin();
    [a.position, a.endPosition, b.position, b.endPosition].forEach(putVec);
    return check(wasm.classic_line_line());
  },
  CircleCircle: (a: Circle, b: Circle): boolean => intersects(circle(a), circle(b)),
  RectRect: (a: Sides, b: Sides): boolean => intersects(upright(a), upright(b)),
  OrientedRectOrientedRect: (a: OrientedRect, b: OrientedRect): boolean => intersects(oriented(a), oriented(b)),
  /** Each is a list of vertices, convex or concave. */
  PolygonPolygon: (a: readonly Vec[], b: readonly Vec[]): boolean =>
    intersects({ kind: "polygon", points: a }, { kind: "polygon", points: b }),
};
