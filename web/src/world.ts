import { Body, GONE, NO_OPTIONS } from "./body.js";
import { drawStrokes, readStyle, type Stroke, type Style } from "./draw.js";
import { bits, refuse, whole } from "./error.js";
import { beginQuery, type Filter } from "./filter.js";
import type { Bounds, Cell, Vec } from "./geometry.js";
import { begin, claim, put, putFlag, putList, putOptional, putVec, putXY } from "./input.js";
import { readBody, readHit, readMoved, readOverlap } from "./results.js";
import { type Hit, type Moved, type Nearby, type Overlap, type WorldEvent } from "./results.js";
import { putPlaced, putShape } from "./shape-codec.js";
import type { Placeable, Shape } from "./shape.js";
import { Snapshot } from "./snapshot.js";
import { type TileGrid, type TileRows, tiles } from "./tiles.js";
import { check, heap, joinHalves, own, take, wasm } from "./wasm.js";
import { readCell, readFlag, readList, readNumber, readVec } from "./wasm.js";

/** The options of `World.add`. */
export interface BodyOptions<T = unknown> {
  /** Where the shape's origin goes. 0 by default. */
  x?: number;
  /** Where the shape's origin goes. 0 by default. */
  y?: number;
  /** In radians about that origin. 0 by default. */
  angle?: number;
  /** A body that the game moves about: solids push and carry it, and pairs and events are reported for it. */
  actor?: boolean;
  /** Reported, but never blocks. */
  sensor?: boolean;
  /** The normal of the only side that blocks. `true` is the world's `up`. */
  oneWay?: boolean | Vec | null;
  /** The layers that it is on, as 32 bits. 1 by default. */
  layer?: number;
  /** The layers that it meets, as 32 bits. All by default. */
  mask?: number;
  /** How deep a graze it passes when it moves. 1/512 of its narrowest width by default, and at most a quarter. */
  give?: number;
  /** Any value of your own. */
  data?: T;
}

/** The options of `World.ray`. */
export interface RayOptions<T = unknown> extends Filter<T> {
  /** A result to fill and return instead of a new one. Everything in it is overwritten. */
  out?: Hit<T>;
}

/** The options of `World.cast`. */
export interface CastOptions<T = unknown> extends RayOptions<T> {
  /** How far the shape turns on the way, in radians about its origin. */
  turn?: number;
}

/** The options of `World.rayBatch` and `World.castBatch`. */
export interface BatchOptions<T = unknown> extends Filter<T> {
  /** An array to fill and return instead of a new one. The hits in it are overwritten. */
  out?: (Hit<T> | null)[];
}

/** The options of `World.nearest`. */
export interface NearestOptions<T = unknown> extends Filter<T> {
  /** At most this many bodies. 1 by default. */
  count?: number;
  /** No further than this. Any distance by default. */
  within?: number;
}

/** The options of `World.visibility`. */
export interface Sight<T = unknown> extends Filter<T> {
  /** How far the eye sees. */
  range: number;
  /** The direction and the full width of the view, in radians. All round by default. */
  cone?: { facing: number; width: number };
}

function expectNumbers(numbers: ArrayLike<number>, count: number, name: string): void {
  if (numbers.length !== count) refuse(`${name} must have ${count} numbers, not ${numbers.length}`);
}

/** Set while `_adopt` runs the constructor. */
let adopted: number | undefined;

/** Bodies, and every question about them. `T` is the type of their `data`. It is collected like any other object. */
export class World<T = unknown> {
  /** @internal */
  readonly _handle: number;
  /** @internal Tells it from a world of another copy of this package, whose handles mean nothing here. */
  readonly _module: object = wasm;
  /** @internal */
  _roster: (Body<T> | undefined)[] = [];
  /** @internal For each index, the body that had it at the last `events` and has left since. Its exits are due. */
  _departed: Map<number, Body<T>> | undefined;

  constructor(options?: { up?: Vec }) {
    this._handle = own(this, adopted ?? wasm.world_new());
    if (options?.up) this.up = options.up;
  }

  /** The direction that `walk` takes as up. (0, -1) by default, as on a canvas. */
  get up(): Vec {
    check(wasm.world_state(this._handle));
    return readVec();
  }

  set up(up: Vec) {
    check(wasm.world_set_up(this._handle, up.x, up.y));
  }

  /** The number of bodies. */
  get size(): number {
    check(wasm.world_state(this._handle));
    take(2);
    return readNumber();
  }

  /** Adds a body. It is a fixed solid unless the options say otherwise. */
  add(shape: Shape, options: BodyOptions<T> = NO_OPTIONS): Body<T> {
    const { x = 0, y = 0, angle = 0, layer = 1, mask = -1, oneWay } = options;
    begin();
    putShape(shape);
    putXY(x, y);
    put(angle);
    putXY(bits(layer, "layer"), bits(mask, "mask"));
    putFlag(options.actor);
    putFlag(options.sensor);
    putOptional(oneWay === true ? this.up : oneWay || null, putVec);
    putOptional(options.give, put);
    check(wasm.world_add(this._handle));
    const body = this.enrol(Body._read(this, options.data as T));
    body._shape = shape;
    return body;
  }

  private enrol(body: Body<T>): Body<T> {
    body._handle = this._handle;
    while (this._roster.length < body.index) this._roster.push(undefined);
    return (this._roster[body.index] = body);
  }

  /** Adds a tile map as one body: short for `add(tiles(options), options)`. */
  addTiles(options: (TileRows | TileGrid) & BodyOptions<T>): Body<T> {
    return this.add(tiles(options), options);
  }

  /** Removes a body, and returns its data. */
  remove(body: Body<T>): T {
    this.expectBody(body);
    check(wasm.body_remove(this._handle, body.index, body._generation));
    if (this._departed?.has(body.index) === false) this._departed.set(body.index, body);
    this._roster[body.index] = undefined;
    body._handle = GONE;
    body._shape = undefined;
    return body.data;
  }

  private expectBody(body: Body<T>): void {
    if (this.contains(body)) return;
    refuse(body?.world === this ? "the body is no longer in the world" : "not a body of this world");
  }

  /** Whether the body is in this world now. */
  contains(body: Body<T>): boolean {
    return body?.world === this && body._handle !== GONE;
  }

  /** The body with that `id`, if it is in the world. */
  body(id: bigint): Body<T> | null {
    const body = this._roster[Number(id & 0xffffffffn)];
    return body?.id === id ? body : null;
  }

  /** Every body, in the order of `index`. */
  bodies(): Body<T>[] {
    return this._roster.filter((body) => body !== undefined);
  }

  /** Writes each body with its two numbers. */
  private putBodies(bodies: readonly Body<T>[], vectors: ArrayLike<number>, name: string): void {
    const count = bodies.length;
    expectNumbers(vectors, 2 * count, name);
    begin();
    put(count);
    let at = claim(4 * count);
    const numbers = heap;
    for (let i = 0; i < count; i++, at += 4) {
      const body = bodies[i];
      this.expectBody(body);
      numbers[at] = body.index;
      numbers[at + 1] = body._generation >>> 0;
      numbers[at + 2] = vectors[2 * i];
      numbers[at + 3] = vectors[2 * i + 1];
    }
  }

  /** Teleports many bodies in one call. `positions` holds x and y for each. */
  placeMany(bodies: readonly Body<T>[], positions: ArrayLike<number>): void {
    this.putBodies(bodies, positions, "positions");
    check(wasm.world_place_many(this._handle));
  }

  /** Moves many bodies, each seeing the others where they stood before the call. `by` holds dx and dy for each. */
  moveBatch(bodies: readonly Body<T>[], by: ArrayLike<number>, options?: { out?: Moved<T>[] }): Moved<T>[] {
    this.putBodies(bodies, by, "by");
    check(wasm.motion_batch(this._handle));
    const results = options?.out ?? [];
    const count = readNumber();
    for (let i = 0; i < count; i++) results[i] = readMoved(this._roster, results[i]);
    results.length = count;
    return results;
  }

  /** The first thing that the ray from (x, y) to (x + dx, y + dy) enters. */
  ray(x: number, y: number, dx: number, dy: number, options?: RayOptions<T>): Hit<T> | null;
  ray(from: Vec, by: Vec, options?: RayOptions<T>): Hit<T> | null;
  ray(x: number | Vec, y: unknown, dx?: unknown, dy?: number, options?: RayOptions<T>): Hit<T> | null {
    if (typeof x === "object") return this.ray(x.x, x.y, (y as Vec).x, (y as Vec).y, dx as typeof options);
    const found = check(wasm.query_ray(this._handle, beginQuery(this, options), x, y as number, dx as number, dy!));
    return found ? readHit(this._roster, options?.out) : null;
  }

  /** Whether the ray hits anything. Faster than `ray`. */
  rayAny(x: number, y: number, dx: number, dy: number, filter?: Filter<T>): boolean;
  rayAny(from: Vec, by: Vec, filter?: Filter<T>): boolean;
  rayAny(x: number | Vec, y: unknown, dx?: unknown, dy?: number, filter?: Filter<T>): boolean {
    if (typeof x === "object") return this.rayAny(x.x, x.y, (y as Vec).x, (y as Vec).y, dx as typeof filter);
    return check(wasm.query_ray_any(this._handle, beginQuery(this, filter), x, y as number, dx as number, dy!));
  }

  /** Everything that the ray hits, in the order of time. */
  rayAll(x: number, y: number, dx: number, dy: number, filter?: Filter<T>): Hit<T>[];
  rayAll(from: Vec, by: Vec, filter?: Filter<T>): Hit<T>[];
  rayAll(x: number | Vec, y: unknown, dx?: unknown, dy?: number, filter?: Filter<T>): Hit<T>[] {
    if (typeof x === "object") return this.rayAll(x.x, x.y, (y as Vec).x, (y as Vec).y, dx as typeof filter);
    check(wasm.query_ray_all(this._handle, beginQuery(this, filter), x, y as number, dx as number, dy!));
    return readList(() => readHit(this._roster));
  }

  /** `ray` for many rays in one call. `rays` holds x, y, dx and dy for each. */
  rayBatch(rays: ArrayLike<number>, options?: BatchOptions<T>): (Hit<T> | null)[] {
    if (rays.length % 4 !== 0) refuse(`rays must have four numbers for each ray, not ${rays.length} in all`);
    const filtered = beginQuery(this, options);
    put(rays.length / 4);
    const at = claim(rays.length);
    heap.set(rays, at);
    return this.readHits(wasm.query_ray_batch(this._handle, filtered), options?.out);
  }

  private readHits(reply: number, hits: (Hit<T> | null)[] = []): (Hit<T> | null)[] {
    check(reply);
    const count = readNumber();
    for (let i = 0; i < count; i++) hits[i] = readFlag() ? readHit(this._roster, hits[i] ?? undefined) : null;
    hits.length = count;
    return hits;
  }

  private beginShapeQuery(shape: Placeable, filter: Filter<T> | undefined): number {
    const filtered = beginQuery(this, filter);
    putPlaced(shape);
    return filtered;
  }

  /** The first thing that the shape would enter on that move. For a body of this world, use `Body.cast`. */
  cast(shape: Placeable, dx: number, dy: number, options?: CastOptions<T>): Hit<T> | null;
  cast(shape: Placeable, by: Vec, options?: CastOptions<T>): Hit<T> | null;
  cast(shape: Placeable, dx: number | Vec, dy?: unknown, options?: CastOptions<T>): Hit<T> | null {
    if (typeof dx === "object") return this.cast(shape, dx.x, dx.y, dy as typeof options);
    const filtered = this.beginShapeQuery(shape, options);
    const found = check(wasm.query_cast(this._handle, filtered, dx, dy as number, options?.turn ?? 0));
    return found ? readHit(this._roster, options?.out) : null;
  }

  /** Whether the shape would hit anything on that move. Faster than `cast`. */
  castAny(shape: Placeable, dx: number, dy: number, filter?: Filter<T>): boolean;
  castAny(shape: Placeable, by: Vec, filter?: Filter<T>): boolean;
  castAny(shape: Placeable, dx: number | Vec, dy?: unknown, filter?: Filter<T>): boolean {
    if (typeof dx === "object") return this.castAny(shape, dx.x, dx.y, dy as typeof filter);
    return check(wasm.query_cast_any(this._handle, this.beginShapeQuery(shape, filter), dx, dy as number));
  }

  /** Everything that the shape would hit on that move, in the order of time. */
  castAll(shape: Placeable, dx: number, dy: number, filter?: Filter<T>): Hit<T>[];
  castAll(shape: Placeable, by: Vec, filter?: Filter<T>): Hit<T>[];
  castAll(shape: Placeable, dx: number | Vec, dy?: unknown, filter?: Filter<T>): Hit<T>[] {
    if (typeof dx === "object") return this.castAll(shape, dx.x, dx.y, dy as typeof filter);
    check(wasm.query_cast_all(this._handle, this.beginShapeQuery(shape, filter), dx, dy as number));
    return readList(() => readHit(this._roster));
  }

  /** `cast` for many shapes in one call. `by` holds dx and dy for each. */
  castBatch(shapes: readonly Placeable[], by: ArrayLike<number>, options?: BatchOptions<T>): (Hit<T> | null)[] {
    expectNumbers(by, 2 * shapes.length, "by");
    const filtered = beginQuery(this, options);
    putList(shapes, (shape, i) => {
      putPlaced(shape);
      putXY(by[2 * i], by[2 * i + 1]);
    });
    return this.readHits(wasm.query_cast_batch(this._handle, filtered), options?.out);
  }

  private readBodies(reply: number): Body<T>[] {
    check(reply);
    return readList(() => readBody(this._roster));
  }

  /** The bodies that the shape touches or overlaps. */
  query(shape: Placeable, filter?: Filter<T>): Body<T>[] {
    return this.readBodies(wasm.query_shape(this._handle, this.beginShapeQuery(shape, filter)));
  }

  /** The bodies that have the point in them or on their edge. */
  queryPoint(x: number, y: number, filter?: Filter<T>): Body<T>[];
  queryPoint(point: Vec, filter?: Filter<T>): Body<T>[];
  queryPoint(x: number | Vec, y?: unknown, filter?: Filter<T>): Body<T>[] {
    if (typeof x === "object") return this.queryPoint(x.x, x.y, y as typeof filter);
    return this.readBodies(wasm.query_point(this._handle, beginQuery(this, filter), x, y as number));
  }

  /** The bodies that the box touches or overlaps. */
  queryBox({ min, max }: Bounds, filter?: Filter<T>): Body<T>[] {
    return this.readBodies(wasm.query_box(this._handle, beginQuery(this, filter), min.x, min.y, max.x, max.y));
  }

  /** The cells of tile maps that the shape touches or overlaps. */
  queryCells(shape: Placeable, filter?: Filter<T>): { body: Body<T>; cell: Cell }[] {
    check(wasm.query_cells(this._handle, this.beginShapeQuery(shape, filter)));
    return readList(() => ({ body: readBody(this._roster), cell: [readNumber() | 0, readNumber() | 0] }));
  }

  /** The bodies that are nearest to a point, the nearest first. */
  nearest(x: number, y: number, options?: NearestOptions<T>): Nearby<T>[];
  nearest(point: Vec, options?: NearestOptions<T>): Nearby<T>[];
  nearest(x: number | Vec, y?: unknown, options: NearestOptions<T> = NO_OPTIONS): Nearby<T>[] {
    if (typeof x === "object") return this.nearest(x.x, x.y, y as typeof options);
    const { count = 1, within = Infinity } = options;
    const most = whole(Math.min(count, 2 ** 31 - 1), "count", 0, 2 ** 31 - 1);
    check(wasm.query_nearest(this._handle, beginQuery(this, options), x, y as number, most, within));
    const roster = this._roster;
    return readList(() => ({ body: readBody(roster), cell: readCell(), point: readVec(), distance: readNumber() }));
  }

  /** Whether nothing blocks the straight line between two points. */
  lineOfSight(x1: number, y1: number, x2: number, y2: number, filter?: Filter<T>): boolean;
  lineOfSight(from: Vec, to: Vec, filter?: Filter<T>): boolean;
  lineOfSight(x1: number | Vec, y1: unknown, x2?: unknown, y2?: number, filter?: Filter<T>): boolean {
    if (typeof x1 === "object") return this.lineOfSight(x1.x, x1.y, (y1 as Vec).x, (y1 as Vec).y, x2 as typeof filter);
    return check(wasm.query_line_of_sight(this._handle, beginQuery(this, filter), x1, y1 as number, x2 as number, y2!));
  }

  /** The outline of all that can be seen from a point: the shape of a light. */
  visibility(x: number, y: number, sight: Sight<T>): Vec[];
  visibility(from: Vec, sight: Sight<T>): Vec[];
  visibility(x: number | Vec, y: unknown, sight?: Sight<T>): Vec[] {
    if (typeof x === "object") return this.visibility(x.x, x.y, y as Sight<T>);
    const filtered = beginQuery(this, sight);
    put(sight?.range ?? refuse("visibility needs a `range`"));
    putOptional(sight?.cone, ({ facing, width }) => putXY(facing, width));
    check(wasm.query_visibility(this._handle, filtered, x, y as number));
    return readList(readVec);
  }

  /**
   * Every two bodies that intersect, where one is an actor whose mask has the other's layer. With `out`, that array
   * and the pairs in it are filled and returned instead of new ones.
   */
  pairs(options?: { out?: [Body<T>, Body<T>][] }): [Body<T>, Body<T>][] {
    check(wasm.world_pairs(this._handle));
    const pairs = options?.out ?? [];
    const roster = this._roster;
    const numbers = heap;
    const count = readNumber() | 0;
    for (let i = 0, at = take(2 * count); i < count; i++, at += 2) {
      const a = roster[numbers[at] | 0]!;
      const b = roster[numbers[at + 1] | 0]!;
      if (i < pairs.length) {
        pairs[i][0] = a;
        pairs[i][1] = b;
      } else {
        pairs.push([a, b]);
      }
    }
    pairs.length = count;
    return pairs;
  }

  /** `pairs`, each with its depth, normal and points. */
  pairContacts(): { a: Body<T>; b: Body<T>; overlap: Overlap }[] {
    check(wasm.world_pair_contacts(this._handle));
    return readList(() => ({ a: readBody(this._roster), b: readBody(this._roster), overlap: readOverlap() }));
  }

  /** Pushes overlapping actors apart, never into a wall. Returns how many pairs overlapped in the last round. */
  separate(rounds: number): number {
    check(wasm.world_separate(this._handle, whole(rounds, "rounds", 0, 2 ** 32 - 1)));
    return readNumber();
  }

  /** What began or ceased to intersect an actor since the last call. Call it once a frame. */
  events(): WorldEvent<T>[] {
    check(wasm.world_events(this._handle));
    const departed = (this._departed ??= new Map<number, Body<T>>());
    const readParty = (): Body<T> => {
      // A body that left before this world was deserialized is known only by its handle.
      const named = Body._read(this, undefined as T);
      const known = [this._roster[named.index], departed.get(named.index)];
      return known.find((body) => body?._generation === named._generation) ?? named;
    };
    const events = readList<WorldEvent<T>>(() => ({
      kind: readFlag() ? "enter" : "exit",
      actor: readParty(),
      other: readParty(),
      cell: readCell(),
      sensor: readFlag(),
    }));
    departed.clear();
    return events;
  }

  /** The world as it is now. Each body's `data` is remembered, not copied. */
  snapshot(): Snapshot<T> {
    return Snapshot._of(this);
  }

  /** Goes back to a snapshot. The bodies that it had are the same objects again, and later ones are gone. */
  restore(snapshot: Snapshot<T>): void {
    if (!(snapshot instanceof Snapshot) || snapshot.world !== this) refuse("not a snapshot of this world");
    check(wasm.world_restore(this._handle, snapshot._handle));
    for (const body of this._roster) {
      if (body === undefined) continue;
      body._handle = GONE;
      body._shape = undefined;
    }
    this._roster = snapshot._roster.slice();
    this._roster.forEach((body, index) => {
      if (body === undefined) return;
      body._handle = this._handle;
      body._shape = snapshot._shapes[index];
      body.data = snapshot._data[index] as T;
    });
    this._departed = snapshot._departed && new Map(snapshot._departed);
  }

  /** A hash of everything but the bodies' data. The same calls give the same hash everywhere, in Rust too. */
  stateHash(): bigint {
    check(wasm.world_state_hash(this._handle));
    return joinHalves(readNumber(), readNumber());
  }

  /** A separate world in the same state. Its bodies are new objects with the same `id` and `data`. */
  clone(): World<T> {
    return World._adopt(wasm.world_clone(this._handle), (id) => this.body(id)!.data);
  }

  /** @internal Makes the `World` for one that the module already holds. */
  static _adopt<T>(reply: number, data?: (id: bigint) => T): World<T> {
    check(reply);
    adopted = reply;
    const world = new World<T>();
    adopted = undefined;
    world._departed = new Map();
    check(wasm.world_bodies(world._handle));
    const bodies = readList(() => world.enrol(Body._read(world, undefined as T)));
    if (data) for (const body of bodies) body.data = data(body.id);
    return world;
  }

  /** Hands the outline of every body to `pen`, as lines and arcs. With `view`, what lies outside it is left out. */
  draw(pen: (stroke: Stroke, style: Style<T>) => void, view?: Bounds): void {
    begin();
    putOptional(view, ({ min, max }) => [min, max].forEach(putVec));
    drawStrokes(wasm.draw_world(this._handle), () => readStyle(this._roster), pen);
  }
}
