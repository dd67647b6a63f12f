// The module's answers. `read` goes on from where the last read ended, and `at` is a place in `heap`.

import { refuse } from "../error.js";
import type { Cell, Vec } from "../geometry.js";
import { CALLBACK_THREW, CellRecord } from "./abi.js";
import { thrown } from "./callback.js";
import { heap, renewHeap } from "./instance.js";

/** Where the unread part of the last answer starts in `heap`. */
let cursor = 0;
/** Where the last answer starts. */
let start = 0;

/** Takes an export's reply: throws its error, or says whether it found anything and turns to its answer. */
export function check(reply: number): boolean {
  if (heap.length === 0) renewHeap();
  if (reply < 0) fail(reply);
  cursor = start = reply;
  return reply !== 0;
}

function fail(reply: number): never {
  if (reply === CALLBACK_THREW) throw thrown;
  cursor = -reply;
  refuse(new TextDecoder().decode(readBytes()));
}

/** Steps over `count` numbers of the answer, and returns where they are in `heap`. */
export function take(count: number): number {
  const at = cursor;
  cursor = at + count;
  return at;
}

/**
 * Keeps the last answer as it is until `unpin`, for the filling of a user's objects: their setters may make calls. Those
 * move the cursor and may renew `heap`, so the reader keeps its own place, and no view.
 */
export function pin(): number {
  heap[start - 1] = 1;
  return start - 1;
}

export function unpin(pinned: number): void {
  heap[pinned] = 0;
}

export function readNumber(): number {
  return heap[cursor++];
}

export function readFlag(): boolean {
  return heap[cursor++] === 1;
}

export function vecAt(at: number): Vec {
  return { x: heap[at], y: heap[at + 1] };
}

export function readVec(): Vec {
  return vecAt(take(2));
}

export function cellAt(at: number): Cell | null {
  return heap[at + CellRecord.present] === 1 ? [heap[at + CellRecord.column] | 0, heap[at + CellRecord.row] | 0] : null;
}

export function readList<Item>(readItem: () => Item): Item[] {
  const items = [];
  for (let left = readNumber(); left > 0; left--) items.push(readItem());
  return items;
}

/** Steps over the list that comes next if it is empty, and says whether it was. */
export function skipEmptyList(): boolean {
  if (heap[cursor] !== 0) return false;
  cursor++;
  return true;
}

export function readBytes(): Uint8Array<ArrayBuffer> {
  const count = readNumber();
  return new Uint8Array(heap.buffer, take(Math.ceil(count / 8)) * 8, count).slice();
}

export function joinHalves(low: number, high: number): bigint {
  return (BigInt(high) << 32n) | BigInt(low);
}

/** A list of records of that size. */
export function readRecords<Item>(size: number, itemAt: (at: number) => Item): Item[] {
  const items = [];
  for (let left = readNumber(); left > 0; left--) items.push(itemAt(take(size)));
  return items;
}
