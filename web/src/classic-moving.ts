import { NO_SIDE, RectangleRecord, SideCode } from "./boundary/abi.js";
import { begin, claim, putList } from "./boundary/input.js";
import { heap, wasm } from "./boundary/instance.js";
import { check, readList, readNumber } from "./boundary/output.js";
import type { Sides } from "./classic-figures.js";

/** The sides that objects are told of, with the values that `gma.constants` has. */
export const constants = { LEFT: "gma_l", RIGHT: "gma_r", TOP: "gma_t", BOTTOM: "gma_b" } as const;

/** One of `constants`. */
export type Side = (typeof constants)[keyof typeof constants];

/** A movement as `[x, y]`, y up. */
export type Vector = readonly number[];

/** Any object with four sides. It hears of collisions through the methods that it has. */
export interface Rectangle extends Sides {
  /** If false, it is told of a collision but does not block. */
  solid?: boolean;
  /** As the focus, it ran into `other`, or stands on it. */
  collidedWith?(side: Side, other: Rectangle, otherSide: Side): void;
  /** As an obstacle, it was run into by `other`, or is stood on: then `vector` is null. */
  collidedBy?(side: Side, other: Rectangle, otherSide: Side, vector: Vector | null): void;
  /** Stands in for either of those two. `vector` is null for the focus. */
  collided?(side: Side, other: Rectangle, otherSide: Side, vector: Vector | null): void;
}

/** For each side of an obstacle: the side of the focus that meets it, and then itself. */
const SIDES: Record<SideCode, [Side, Side]> = {
  [SideCode.LEFT]: [constants.RIGHT, constants.LEFT],
  [SideCode.RIGHT]: [constants.LEFT, constants.RIGHT],
  [SideCode.BOTTOM]: [constants.TOP, constants.BOTTOM],
  [SideCode.TOP]: [constants.BOTTOM, constants.TOP],
};

function putRectangle({ left, right, bottom, top, solid }: Rectangle): void {
  const at = claim(RectangleRecord.SIZE);
  heap[at + RectangleRecord.left] = left;
  heap[at + RectangleRecord.right] = right;
  heap[at + RectangleRecord.bottom] = bottom;
  heap[at + RectangleRecord.top] = top;
  heap[at + RectangleRecord.solid] = solid === false ? 0 : 1;
}

function putTwo(focus: Rectangle, environ: Rectangle): void {
  begin();
  putRectangle(focus);
  putRectangle(environ);
}

function tell(focus: Rectangle, environ: Rectangle, environSide: SideCode, vector: Vector | null): void {
  const [side, otherSide] = SIDES[environSide];
  if (focus.collidedWith) focus.collidedWith(side, environ, otherSide);
  else focus.collided?.(side, environ, otherSide, null);
  if (environ.collidedBy) environ.collidedBy(otherSide, focus, side, vector);
  else environ.collided?.(otherSide, focus, side, vector);
}

function finishMove(reply: number, focus: Rectangle, vector: Vector, obstacles: Rectangle[]): [number, number] {
  check(reply);
  const allowed: [number, number] = [readNumber(), readNumber()];
  readList(readNumber).forEach((side, index) => {
    if (side !== NO_SIDE) tell(focus, obstacles[index], side, vector);
  });
  return allowed;
}

/** Each makes a function of one obstacle. That function looks at the focus as it is when called. */
export const factories = {
  /** Whether the obstacle overlaps the box around the focus before and after the move. Touching is not enough. */
  findBlockers:
    (focus: Rectangle, vector: Vector) =>
    (environ: Rectangle): boolean => {
      putTwo(focus, environ);
      return check(wasm.classic_blocks(vector[0], vector[1])) && environ !== focus;
    },

  /** Whether the focus stands on the obstacle, or less than 0.1 above it. If so, both are told. */
  findGround:
    (focus: Rectangle) =>
    (environ: Rectangle): boolean => {
      putTwo(focus, environ);
      const stands = check(wasm.classic_ground());
      if (stands) tell(focus, environ, SideCode.TOP, null);
      return stands;
    },

  /** How far the focus gets against the obstacle alone. On a hit, both are told. */
  findCollisions:
    (focus: Rectangle, vector: Vector) =>
    (environ: Rectangle): [possibleX: number, possibleY: number] => {
      putTwo(focus, environ);
      return finishMove(wasm.classic_collision(vector[0], vector[1]), focus, vector, [environ]);
    },
};

/**
 * How far the focus may move among the obstacles. Those that it hits are told, and nothing is moved. Pressed into a
 * floor of several rectangles, it stops at their seam; `Body.moveBy` does not.
 */
export function detectCollisions(focus: Rectangle, vector: Vector, environment: Iterable<Rectangle>): [number, number] {
  const obstacles = [...environment].filter((environ) => environ !== focus);
  begin();
  putRectangle(focus);
  putList(obstacles, putRectangle);
  return finishMove(wasm.classic_detect(vector[0], vector[1]), focus, vector, obstacles);
}
