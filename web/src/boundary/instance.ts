// The running module of crates/snug2d-wasm: its exports and its memory.

import { refuse } from "../error.js";
import type { MainExports } from "./abi.js";

export let wasm = new Proxy({} as MainExports, { get: () => refuse("snug2d/async needs `await init()` before use") });
export let started = false;

/** The whole memory. Growth empties this view, so each call is followed by `check`, which renews it. */
export let heap: Float64Array = new Float64Array();

/** Worlds live in the first instance, so a second one is dropped. */
export function start(instance: WebAssembly.Instance): void {
  if (started) return;
  wasm = instance.exports as unknown as MainExports;
  started = true;
}

export function renewHeap(): void {
  heap = new Float64Array(wasm.memory.buffer);
}
