// The other half of crates/snug2d-wasm: its exports, its memory, and the way that it answers.

import { refuse } from "./error.js";
import type { Cell, Vec } from "./geometry.js";

type Call<Args extends number[] = []> = (...args: Args) => number;
type XY = [x: number, y: number];
type Line = [x: number, y: number, dx: number, dy: number];
type OnWorld<Args extends number[] = []> = Call<[world: number, ...Args]>;
type Query<Args extends number[] = []> = OnWorld<[filtered: number, ...Args]>;
type OnBody<Args extends number[] = []> = OnWorld<[index: number, generation: number, ...Args]>;

interface Exports {
  memory: WebAssembly.Memory;
  input_reserve: Call<[count: number]>;
  held_release: Call<[handle: number]>;

  shape_check: Call;
  shape_hold: Call;
  shape_transformed: Call;
  shape_bounds: Call;

  pair_intersects: Call;
  pair_overlaps: Call;
  pair_contains: Call<XY>;
  pair_distance: Call;
  pair_contact: Call;
  pair_cast: Call<[...XY, turn: number]>;
  pair_time_of_impact: Call<[...XY, ...XY]>;
  pair_ray: Call<Line>;
  pair_crossing: Call;

  world_new: Call;
  world_clone: OnWorld;
  world_state: OnWorld;
  world_set_up: OnWorld<XY>;
  world_add: OnWorld;
  world_bodies: OnWorld;
  world_place_many: OnWorld;
  world_pairs: OnWorld;
  world_pair_contacts: OnWorld;
  world_separate: OnWorld<[rounds: number]>;
  world_events: OnWorld;
  world_snapshot: OnWorld;
  world_restore: OnWorld<[snapshot: number]>;
  world_state_hash: OnWorld;
  // Only in the module of `snug2d/save`.
  world_serialize: OnWorld;
  world_deserialize: Call;

  body_remove: OnBody;
  body_pose: OnBody;
  body_settings: OnBody;
  body_shape: OnBody;
  body_place: OnBody<XY>;
  body_place_turned: OnBody<[...XY, angle: number]>;
  body_set_shape: OnBody;
  body_set_layer: OnBody<[layer: number]>;
  body_set_mask: OnBody<[mask: number]>;
  body_set_sensor: OnBody<[sensor: number]>;
  body_set_one_way: OnBody;
  body_set_give: OnBody;
  body_fits: OnBody;
  body_tile: OnBody<Cell>;
  body_set_tile: OnBody<Cell>;

  query_ray: Query<Line>;
  query_ray_any: Query<Line>;
  query_ray_all: Query<Line>;
  query_ray_batch: Query;
  query_cast: Query<[...XY, turn: number]>;
  query_cast_any: Query<XY>;
  query_cast_all: Query<XY>;
  query_cast_batch: Query;
  query_cast_body: OnBody<XY>;
  query_shape: Query;
  query_point: Query<XY>;
  query_box: Query<[...XY, ...XY]>;
  query_cells: Query;
  query_nearest: Query<[...XY, count: number, within: number]>;
  query_line_of_sight: Query<[...XY, ...XY]>;
  query_visibility: Query<XY>;

  motion_slide: OnBody<XY>;
  motion_move: OnBody<[...XY, response: number, preview: number]>;
  motion_batch: OnWorld;
  motion_walk: OnBody<[...XY, switches: number, maxSlope: number, step: number, snap: number, nudge: number]>;
  motion_ground: OnBody<[switches: number, maxSlope: number, step: number]>;
  motion_push: OnBody<[...XY, turn: number]>;
  motion_last_push: OnBody<XY>;

  draw_shape: Call;
  draw_world: OnWorld;

  classic_line_line: Call;
  classic_blocks: Call<XY>;
  classic_ground: Call;
  classic_collision: Call<XY>;
  classic_detect: Call<XY>;
}

export let wasm = new Proxy({} as Exports, { get: () => refuse("snug2d/async needs `await init()` before use") });
export let started = false;

/** The whole memory. Growth empties this view, so each call is followed by `check`, which renews it. */
export let heap: Float64Array = new Float64Array();

/** Where the unread part of the last answer starts in `heap`. */
let cursor = 0;

/** Worlds live in the first instance, so a second one is dropped. */
export function start(instance: WebAssembly.Instance): void {
  if (started) return;
  wasm = instance.exports as unknown as Exports;
  started = true;
}

export function renewHeap(): void {
  heap = new Float64Array(wasm.memory.buffer);
}

/** Takes an export's reply: throws its error, or says whether it found anything and turns to its answer. */
export function check(reply: number): boolean {
  if (heap.length === 0) renewHeap();
  if (reply < 0) fail(reply);
  cursor = reply;
  return reply !== 0;
}

function fail(reply: number): never {
  if (reply === -1) throw thrown;
  cursor = -reply;
  refuse(new TextDecoder().decode(readBytes()));
}

/** Steps over `count` numbers of the answer, and returns where they are in `heap`. */
export function take(count: number): number {
  const at = cursor;
  cursor = at + count;
  return at;
}

export function readNumber(): number {
  return heap[cursor++];
}

export function readFlag(): boolean {
  return heap[cursor++] === 1;
}

export function readVec(): Vec {
  const at = take(2);
  return { x: heap[at], y: heap[at + 1] };
}

export function readCell(): Cell | null {
  const at = take(3);
  return heap[at] === 1 ? [heap[at + 1] | 0, heap[at + 2] | 0] : null;
}

export function readList<Item>(readItem: () => Item): Item[] {
  const items = [];
  for (let left = readNumber(); left > 0; left--) items.push(readItem());
  return items;
}

export function readBytes(): Uint8Array<ArrayBuffer> {
  const count = readNumber();
  return new Uint8Array(heap.buffer, take(Math.ceil(count / 8)) * 8, count).slice();
}

export function joinHalves(low: number, high: number): bigint {
  return (BigInt(high) << 32n) | BigInt(low);
}

const owners = new FinalizationRegistry((handle: number) => wasm.held_release(handle));

/** Reads the handle of a value that the module now holds, and lets it go when `owner` is collected. */
export function own(owner: object, reply: number): number {
  check(reply);
  const handle = readNumber() | 0;
  owners.register(owner, handle);
  return handle;
}

type Callback = (index: number, cell: Cell | null) => number;

let callback: Callback;
let thrown: unknown;

/** Sets the function that the next call puts its questions to. */
export function setCallback(next: Callback): void {
  callback = next;
}

export const imports = {
  host: {
    ask(index: number, hasCell: number, column: number, row: number): number {
      const current = callback;
      try {
        return current(index, hasCell ? [column, row] : null);
      } catch (error) {
        // Unwinding through the module would leave its world borrowed for good.
        thrown = error;
        return -1;
      } finally {
        // The function may have made calls with callbacks of their own.
        callback = current;
      }
    },
  },
};
