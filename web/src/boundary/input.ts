// Arguments that are too long for parameters. crates/snug2d-wasm/src/input.rs reads them.

import type { Vec } from "../geometry.js";
import { PoseRecord } from "./abi.js";
import { heap, renewHeap, wasm } from "./instance.js";

let first = 0;
let capacity = 0;
let written = 0;

/** Starts the input of a call. */
export function begin(): void {
  written = 0;
}

/** Makes room for `count` more numbers, and returns where they go in `heap`, which it may renew. */
export function claim(count: number): number {
  if (written + count > capacity) {
    capacity = Math.max(written + count, 2 * capacity, 256);
    first = wasm.input_reserve(capacity);
    renewHeap();
  }
  written += count;
  return first + written - count;
}

export function put(value: number): void {
  const at = claim(1);
  heap[at] = value;
}

/** Writes whether the condition holds, and returns it, so that what depends on it can follow. */
export function putFlag(condition: boolean | undefined): boolean {
  put(condition ? 1 : 0);
  return !!condition;
}

export function putXY(x: number, y: number): void {
  const at = claim(2);
  heap[at] = x;
  heap[at + 1] = y;
}

export function putVec({ x, y }: Vec): void {
  putXY(x, y);
}

/** Fills a vector in a record that has been claimed. */
export function setVec(at: number, { x, y }: Vec): void {
  heap[at] = x;
  heap[at + 1] = y;
}

export function putPose(x: number, y: number, angle: number): void {
  const at = claim(PoseRecord.SIZE);
  heap[at + PoseRecord.at] = x;
  heap[at + PoseRecord.at + 1] = y;
  heap[at + PoseRecord.angle] = angle;
}

export function putOptional<Value>(value: Value | null | undefined, putValue: (value: Value) => void): void {
  if (putFlag(value !== undefined && value !== null)) putValue(value as Value);
}

export function putList<Item>(items: readonly Item[], putItem: (item: Item, index: number) => void): void {
  const count = items.length;
  put(count);
  for (let index = 0; index < count; index++) putItem(items[index], index);
}

export function putBytes(bytes: Uint8Array): void {
  put(bytes.length);
  const at = claim(Math.ceil(bytes.length / 8));
  new Uint8Array(heap.buffer, at * 8).set(bytes);
}
