// Moves, walks and pushes: their options, their outcomes, and the calls between the two.

import { ASK_CALLBACK, ContactRecord, PushedRecord, RESPONSE_CODE_NAMES, WalkFlag } from "../boundary/abi.js";
import { setCallback } from "../boundary/callback.js";
import { wasm } from "../boundary/instance.js";
import { check, readNumber, readRecords, readVec, vecAt } from "../boundary/output.js";
import { putBodyVectors } from "../calls/batches.js";
import { clip } from "../calls/clip.js";
import { bodyAt, readBodies } from "../calls/registry.js";
import { blankContact, fillContact, readMoved, readWalked } from "../calls/results.js";
import { refuse } from "../error.js";
import type { Cell, Vec } from "../geometry.js";
import type { Body } from "./body.js";
import type { Contact, Question } from "./queries.js";
import type { World } from "./world.js";

/**
 * What a mover does at an obstacle: slide along it, stop, bounce off it, pass through it and report it in `crossed`,
 * or pass through it in silence.
 */
export type Response = "slide" | "stop" | "bounce" | "cross" | "ignore";

/** The options of `Body.moveBy`. */
export interface MoveOptions<T = unknown> {
  /** `"slide"` by default. A function chooses for each obstacle: it may read the world, but not change it. */
  response?: Response | Question<T, Response>;
  /** A result to fill and return instead of a new one. Everything in it is overwritten. */
  out?: Moved<T>;
}

/** The options of `Body.walk`. */
export interface WalkOptions<T = unknown> {
  /** The steepest ground, in radians from `World.up`. 50° by default. */
  maxSlope?: number;
  /** A grounded body mounts ledges up to this high. 0 by default. */
  step?: number;
  /** A grounded body stays on ground that falls away by up to this much. 0 by default. */
  snap?: number;
  /** A body that clips a corner by up to this much, going up or sideways, is shifted past it. 0 by default. */
  nudge?: number;
  /** Fall through the one-way bodies and cells that the body stands on. */
  dropThrough?: boolean;
  /** Keep the speed along a slope, instead of the sideways speed. */
  evenSpeed?: boolean;
  /** There is no ground: every face is a wall. */
  topDown?: boolean;
  /** A result to fill and return instead of a new one. Everything in it is overwritten. */
  out?: Walked<T>;
}

/** A body, or one cell of it, that a move passed through. */
export interface Crossed<T = unknown> {
  body: Body<T>;
  cell: Cell | null;
}

/** What the outcomes of a move and of a walk have in common. */
export abstract class Motion<T = unknown> {
  /** Where the body ended. */
  at: Vec = { x: NaN, y: NaN };
  /** Whether it started inside a solid, with no way out. */
  stuck: boolean = false;
  /** Every place where it turned, from the start to the end. */
  path: Vec[] = [];
  /** The faces that blocked it, in order. */
  contacts: Contact<T>[] = [];
  /** The sensors that it overlapped at any moment, and the bodies that it was told to cross. */
  crossed: Crossed<T>[] = [];
}

/** The outcome of a move. `new Moved()` makes a blank one to pass as `out`. */
export class Moved<T = unknown> extends Motion<T> {
  /** The movement as the last hit left it: projected by a slide, reflected by a bounce, and zero after a stop. */
  velocity: Vec = { x: NaN, y: NaN };
}

/** The outcome of a walk. `new Walked()` makes a blank one to pass as `out`. */
export class Walked<T = unknown> extends Motion<T> {
  /** Whether the body ended on ground. */
  grounded: boolean = false;
  ground: Contact<T> | null = null;
  wall: Contact<T> | null = null;
  ceiling: Contact<T> | null = null;
  /** @internal Zero in a game that is seen from above. */
  _up: Vec = { x: NaN, y: NaN };

  /** Your velocity, in any unit, with the blocked part removed: keep it for the next frame. */
  clip(x: number, y: number): Vec;
  clip(velocity: Vec): Vec;
  clip(x: number | Vec, y?: number): Vec {
    return clip(this, typeof x === "object" ? x : { x, y: y! });
  }
}

/** The outcome of a push. */
export interface Pushed<T = unknown> {
  /** Where the pushed body ended: always the whole way. */
  at: Vec;
  /** The actors that were carried or shoved, with their new places. */
  moved: { body: Body<T>; at: Vec }[];
  /** The actors that had nowhere to go. */
  crushed: Body<T>[];
}

function responseCode(response: Response): number {
  const code = RESPONSE_CODE_NAMES.indexOf(response);
  return code >= 0
    ? code
    : refuse(`${String(response)} is not a response: use one of ${RESPONSE_CODE_NAMES.join(", ")}`);
}

/** @internal A move with no `response`, which the module makes in one step. */
export function slide<T>(body: Body<T>, dx: number, dy: number, out: Moved<T> | undefined): Moved<T> {
  check(wasm.motion_slide(body._handle, body.index, body._generation, dx, dy));
  return readMoved(body.world._registry.bodies, out ?? new Moved<T>(), !out);
}

/** @internal */
export function move<T>(body: Body<T>, dx: number, dy: number, options: MoveOptions<T>, preview: boolean): Moved<T> {
  const { response = "slide", out } = options;
  const { bodies } = body.world._registry;
  let code = ASK_CALLBACK;
  if (typeof response === "function") setCallback((index, cell) => responseCode(response(bodies[index]!, cell)));
  else code = responseCode(response);
  check(wasm.motion_move(body._handle, body.index, body._generation, dx, dy, code, preview ? 1 : 0));
  return readMoved(bodies, out ?? new Moved<T>(), !out);
}

/** @internal */
export function moveBatch<T>(
  world: World<T>,
  movers: readonly Body<T>[],
  by: ArrayLike<number>,
  out: Moved<T>[],
): Moved<T>[] {
  putBodyVectors(world._registry, movers, by, "by");
  check(wasm.motion_batch(world._handle));
  const { bodies } = world._registry;
  const count = readNumber();
  for (let i = 0; i < count; i++) out[i] = readMoved(bodies, out[i] ?? new Moved<T>(), !out[i]);
  out.length = count;
  return out;
}

function walkFlags<T>({ dropThrough, evenSpeed, topDown, maxSlope }: WalkOptions<T>): number {
  return (
    (dropThrough ? WalkFlag.DROP_THROUGH : 0) |
    (evenSpeed ? WalkFlag.EVEN_SPEED : 0) |
    (topDown ? WalkFlag.TOP_DOWN : 0) |
    (maxSlope === undefined ? 0 : WalkFlag.HAS_MAX_SLOPE)
  );
}

/** @internal */
export function walk<T>(body: Body<T>, dx: number, dy: number, options: WalkOptions<T>, preview: boolean): Walked<T> {
  const { maxSlope = 0, step = 0, snap = 0, nudge = 0, out } = options;
  const flags = walkFlags(options) | (preview ? WalkFlag.PREVIEW : 0);
  check(wasm.motion_walk(body._handle, body.index, body._generation, dx, dy, flags, maxSlope, step, snap, nudge));
  return readWalked(body.world._registry.bodies, out ?? new Walked<T>(), !out);
}

/** @internal */
export function ground<T>(body: Body<T>, options: WalkOptions<T>): Contact<T>[] {
  const { maxSlope = 0, step = 0 } = options;
  check(wasm.motion_ground(body._handle, body.index, body._generation, walkFlags(options), maxSlope, step));
  return readRecords(ContactRecord.SIZE, (at) => fillContact(body.world._registry.bodies, at, blankContact()));
}

/** @internal */
export function push<T>(body: Body<T>, dx: number, dy: number, turn: number): Pushed<T> {
  check(wasm.motion_push(body._handle, body.index, body._generation, dx, dy, turn));
  const { bodies } = body.world._registry;
  return {
    at: readVec(),
    moved: readRecords(PushedRecord.SIZE, (at) => ({
      body: bodyAt(bodies, at + PushedRecord.body),
      at: vecAt(at + PushedRecord.at),
    })),
    crushed: readBodies(bodies),
  };
}
