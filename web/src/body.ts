import { bits, cellIndex, refuse } from "./error.js";
import type { Bounds, Cell, Vec } from "./geometry.js";
import { begin, put, putOptional, putVec } from "./input.js";
import { blankContact, readBody, readContact, readHit, readMoved, readWalked } from "./results.js";
import { type Contact, type Hit, type Moved, type Pushed, type Walked } from "./results.js";
import { putPlaced, putShape, putTile, readShape, readTile } from "./shape-codec.js";
import type { Placeable, Placed, Shape, Tile } from "./shape.js";
import { bounds } from "./shapes.js";
import { check, heap, joinHalves, readList, readNumber, readVec, setCallback, take, wasm } from "./wasm.js";
import type { World } from "./world.js";

/**
 * What a mover does at an obstacle: slide along it, stop, bounce off it, pass through it and report it in `crossed`,
 * or pass through it in silence.
 */
export type Response = "slide" | "stop" | "bounce" | "cross" | "ignore";

/** A function of a body, and of its cell if it is a tile map. */
// Spelled as a method, so that a `Body<Coin>` still passes for a `Body`.
export type Question<T, Answer> = { ask(this: void, body: Body<T>, cell: Cell | null): Answer }["ask"];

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

const RESPONSES: readonly Response[] = ["slide", "stop", "bounce", "cross", "ignore"];

function responseCode(response: Response): number {
  const code = RESPONSES.indexOf(response);
  return code >= 0 ? code : refuse(`${String(response)} is not a response: use one of ${RESPONSES.join(", ")}`);
}

/** The bits that crates/snug2d-wasm/src/motion.rs names. The lowest asks for a preview. */
function walkSwitches<T>({ dropThrough, evenSpeed, topDown, maxSlope }: WalkOptions<T>): number {
  return (dropThrough ? 2 : 0) | (evenSpeed ? 4 : 0) | (topDown ? 8 : 0) | (maxSlope === undefined ? 0 : 16);
}

/** @internal The world handle of a body that is not in its world. The module refuses it. */
export const GONE = -1;

/** @internal Stands in for options that were left out. */
export const NO_OPTIONS = {};

/**
 * A shape with a place, a filter and your data, made by `World.add`. It is the same object in every result, so it can
 * be compared and used as a key. Once removed, it keeps `data`, `id` and `index`, and the rest throws.
 */
export class Body<T = unknown> implements Placed {
  /** The world that made it. */
  declare readonly world: World<T>;
  /** A small number that no other body in the world has. It is used again after a removal. */
  declare readonly index: number;
  /** Any value of your own. */
  declare data: T;
  /** @internal */
  declare readonly _generation: number;
  /** @internal The world's handle, or `GONE`. */
  declare _handle: number;
  /** @internal The shape, if it is known without asking the module. */
  declare _shape: Shape | undefined;

  private constructor(world: World<T>, index: number, generation: number, data: T) {
    this.data = data;
    this.index = index;
    this.world = world;
    this._generation = generation;
    this._handle = GONE;
    this._shape = undefined;
  }

  /** @internal Reads a handle from the module's answer. */
  static _read<T>(world: World<T>, data: T): Body<T> {
    return new Body(world, readNumber() | 0, readNumber() | 0, data);
  }

  /** Names the body across `World.clone` and a save. It is the handle that Rust would give it. */
  get id(): bigint {
    return joinHalves(this.index, this._generation >>> 0);
  }

  /** Whether it is still in its world. */
  get exists(): boolean {
    return this._handle !== GONE;
  }

  private pose(): number {
    check(wasm.body_pose(this._handle, this.index, this._generation));
    return take(3);
  }

  private setting(offset: number): number {
    check(wasm.body_settings(this._handle, this.index, this._generation));
    take(offset);
    return readNumber();
  }

  /** Where the shape's origin is. Change it with `place`, `moveBy`, `walk` or `push`. */
  get position(): Vec {
    const at = this.pose();
    return { x: heap[at], y: heap[at + 1] };
  }

  /** The x of `position`. */
  get x(): number {
    const at = this.pose();
    return heap[at];
  }

  /** The y of `position`. */
  get y(): number {
    const at = this.pose();
    return heap[at + 1];
  }

  /** In radians about `position`, turning +x towards +y. Setting it teleports. */
  get angle(): number {
    const at = this.pose();
    return heap[at + 2];
  }

  set angle(angle: number) {
    check(wasm.body_place_turned(this._handle, this.index, this._generation, this.x, this.y, angle));
  }

  /** The least box that holds it, in the world's coordinates. */
  get bounds(): Bounds {
    return bounds(this);
  }

  /** In the body's own coordinates. Ask `fits` before setting a larger one. */
  get shape(): Shape {
    if (this._shape === undefined) {
      check(wasm.body_shape(this._handle, this.index, this._generation));
      this._shape = readShape();
    }
    return this._shape;
  }

  set shape(shape: Shape) {
    begin();
    putShape(shape);
    check(wasm.body_set_shape(this._handle, this.index, this._generation));
    this._shape = shape;
  }

  /** The layers that it is on, as 32 bits. */
  get layer(): number {
    return this.setting(0);
  }

  set layer(layer: number) {
    check(wasm.body_set_layer(this._handle, this.index, this._generation, bits(layer, "layer")));
  }

  /** The layers that it meets, as 32 bits. */
  get mask(): number {
    return this.setting(1);
  }

  set mask(mask: number) {
    check(wasm.body_set_mask(this._handle, this.index, this._generation, bits(mask, "mask")));
  }

  /** Whether solids push and carry it, and pairs and events are reported for it. */
  get actor(): boolean {
    return this.setting(2) === 1;
  }

  /** Whether it is reported but never blocks. */
  get sensor(): boolean {
    return this.setting(3) === 1;
  }

  set sensor(sensor: boolean) {
    check(wasm.body_set_sensor(this._handle, this.index, this._generation, sensor ? 1 : 0));
  }

  /** How deep a graze it passes when it moves. Null goes back to the default, 1/512 of its narrowest width. */
  get give(): number {
    return this.setting(4);
  }

  set give(give: number | null) {
    begin();
    putOptional(give, put);
    check(wasm.body_set_give(this._handle, this.index, this._generation));
  }

  /** The normal of the only side that blocks, or null if all do. `true` sets the world's `up`. */
  get oneWay(): Vec | null {
    return this.setting(5) === 1 ? readVec() : null;
  }

  set oneWay(normal: boolean | Vec | null) {
    begin();
    putOptional(normal === true ? this.world.up : normal || null, putVec);
    check(wasm.body_set_one_way(this._handle, this.index, this._generation));
  }

  /** Teleports it, whatever is there. The angle is kept unless one is given. */
  place(x: number, y: number, angle?: number): void;
  place(at: Vec, angle?: number): void;
  place(x: number | Vec, y?: number, angle?: number): void {
    if (typeof x === "object") this.place(x.x, x.y, y);
    else if (angle === undefined) check(wasm.body_place(this._handle, this.index, this._generation, x, y!));
    else check(wasm.body_place_turned(this._handle, this.index, this._generation, x, y!, angle));
  }

  /** Whether it would overlap no solid if it were that shape, at that place in the world. */
  fits(shape: Placeable): boolean {
    begin();
    putPlaced(shape);
    return check(wasm.body_fits(this._handle, this.index, this._generation));
  }

  /** The first thing that it would hit on that move. Nothing moves. */
  cast(dx: number, dy: number, options?: { out?: Hit<T> }): Hit<T> | null;
  cast(by: Vec, options?: { out?: Hit<T> }): Hit<T> | null;
  cast(dx: number | Vec, dy?: unknown, options?: { out?: Hit<T> }): Hit<T> | null {
    if (typeof dx === "object") return this.cast(dx.x, dx.y, dy as typeof options);
    const found = check(wasm.query_cast_body(this._handle, this.index, this._generation, dx, dy as number));
    return found ? readHit(this.world._roster, options?.out) : null;
  }

  /** Moves it as far as it gets, sliding along what it hits. */
  moveBy(dx: number, dy: number, options?: MoveOptions<T>): Moved<T>;
  moveBy(by: Vec, options?: MoveOptions<T>): Moved<T>;
  moveBy(dx: number | Vec, dy?: unknown, options?: MoveOptions<T>): Moved<T> {
    if (typeof dx === "object") return this.moveBy(dx.x, dx.y, dy as typeof options);
    if (options?.response !== undefined) return this.respond(dx, dy as number, options, 0);
    check(wasm.motion_slide(this._handle, this.index, this._generation, dx, dy as number));
    return readMoved(this.world._roster, options?.out);
  }

  /** What `moveBy` would return. Nothing moves. */
  previewMove(dx: number, dy: number, options?: MoveOptions<T>): Moved<T>;
  previewMove(by: Vec, options?: MoveOptions<T>): Moved<T>;
  previewMove(dx: number | Vec, dy?: unknown, options?: MoveOptions<T>): Moved<T> {
    if (typeof dx === "object") return this.previewMove(dx.x, dx.y, dy as typeof options);
    return this.respond(dx, dy as number, options ?? NO_OPTIONS, 1);
  }

  private respond(dx: number, dy: number, { response = "slide", out }: MoveOptions<T>, preview: number): Moved<T> {
    const roster = this.world._roster;
    let code = RESPONSES.length;
    if (typeof response === "function") setCallback((index, cell) => responseCode(response(roster[index]!, cell)));
    else code = responseCode(response);
    check(wasm.motion_move(this._handle, this.index, this._generation, dx, dy, code, preview));
    return readMoved(roster, out);
  }

  /** `moveBy` for characters: it knows ground from walls, and handles slopes, steps and one-way floors. */
  walk(dx: number, dy: number, options?: WalkOptions<T>): Walked<T>;
  walk(by: Vec, options?: WalkOptions<T>): Walked<T>;
  walk(dx: number | Vec, dy?: unknown, options?: WalkOptions<T>): Walked<T> {
    if (typeof dx === "object") return this.walk(dx.x, dx.y, dy as typeof options);
    return this.stride(dx, dy as number, options ?? NO_OPTIONS, 0);
  }

  /** What `walk` would return. Nothing moves. */
  previewWalk(dx: number, dy: number, options?: WalkOptions<T>): Walked<T>;
  previewWalk(by: Vec, options?: WalkOptions<T>): Walked<T>;
  previewWalk(dx: number | Vec, dy?: unknown, options?: WalkOptions<T>): Walked<T> {
    if (typeof dx === "object") return this.previewWalk(dx.x, dx.y, dy as typeof options);
    return this.stride(dx, dy as number, options ?? NO_OPTIONS, 1);
  }

  private stride(dx: number, dy: number, options: WalkOptions<T>, preview: number): Walked<T> {
    const { maxSlope = 0, step = 0, snap = 0, nudge = 0, out } = options;
    const switches = walkSwitches(options) | preview;
    check(wasm.motion_walk(this._handle, this.index, this._generation, dx, dy, switches, maxSlope, step, snap, nudge));
    return readWalked(this.world._roster, out);
  }

  /** Everything that it stands on, by the rules of `walk`. Empty when it is not grounded. */
  ground(options: WalkOptions<T> = NO_OPTIONS): Contact<T>[] {
    const { maxSlope = 0, step = 0 } = options;
    check(wasm.motion_ground(this._handle, this.index, this._generation, walkSwitches(options), maxSlope, step));
    return readList(() => readContact(this.world._roster, blankContact<T>()));
  }

  /** Moves a solid the whole way, turning it by `turn` radians. It carries and shoves actors. */
  push(dx: number, dy: number, options?: { turn?: number }): Pushed<T>;
  push(by: Vec, options?: { turn?: number }): Pushed<T>;
  push(dx: number | Vec, dy?: unknown, options?: { turn?: number }): Pushed<T> {
    if (typeof dx === "object") return this.push(dx.x, dx.y, dy as typeof options);
    check(wasm.motion_push(this._handle, this.index, this._generation, dx, dy as number, options?.turn ?? 0));
    const roster = this.world._roster;
    return {
      at: readVec(),
      moved: readList(() => ({ body: readBody(roster), at: readVec() })),
      crushed: readList(() => readBody(roster)),
    };
  }

  /** How far its latest push took that point of it. Add this to the jump of a rider. */
  lastPush(x: number, y: number): Vec;
  lastPush(point: Vec): Vec;
  lastPush(x: number | Vec, y?: number): Vec {
    if (typeof x === "object") return this.lastPush(x.x, x.y);
    check(wasm.motion_last_push(this._handle, this.index, this._generation, x, y!));
    return readVec();
  }

  /** What is in a cell of this tile map. */
  tile(column: number, row: number): Tile;
  tile(cell: Readonly<Cell>): Tile;
  tile(column: number | Readonly<Cell>, row?: number): Tile {
    if (typeof column === "object") return this.tile(column[0], column[1]);
    check(wasm.body_tile(this._handle, this.index, this._generation, cellIndex(column), cellIndex(row!)));
    return readTile();
  }

  /** Changes a cell of this tile map. Other bodies that were given the same shape keep theirs. */
  setTile(column: number, row: number, tile: Tile): void;
  setTile(cell: Readonly<Cell>, tile: Tile): void;
  setTile(column: number | Readonly<Cell>, row: number | Tile, tile?: Tile): void {
    if (typeof column === "object") return this.setTile(column[0], column[1], row as Tile);
    begin();
    putTile(tile!);
    check(wasm.body_set_tile(this._handle, this.index, this._generation, cellIndex(column), cellIndex(row as number)));
    this._shape = undefined;
  }
}
