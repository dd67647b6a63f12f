// The module's questions to JavaScript, most of them to a function of the user's.

import { refuse } from "../error.js";
import type { Cell } from "../geometry.js";
import { CALLBACK_THREW, type MainHost } from "./abi.js";
import { heap, renewHeap, wasm } from "./instance.js";

export type Callback = (index: number, cell: Cell | null) => number;

let callback: Callback;

/** The first `depth` are the worlds whose callbacks are running. */
const asking: number[] = [];
let depth = 0;

/** What the function threw, for the call that asked it to throw again. */
export let thrown: unknown;

/** Sets the function that the next call puts its questions to. */
export function setCallback(next: Callback): void {
  callback = next;
}

/** Takes back the part of the module's stack that calls kept when they were cut short. Under a callback, it cannot. */
export function resetStack(top: number): void {
  if (depth === 0) wasm.__stack_pointer.value = top;
}

export const imports = {
  host: {
    ask(world, index, hasCell, column, row) {
      // The call that asks may have grown the memory.
      if (heap.length === 0) renewHeap();
      const current = callback;
      asking[depth] = world;
      depth++;
      try {
        return current(index, hasCell ? [column, row] : null);
      } catch (error) {
        // Unwinding through the module would leak all that the call holds.
        thrown = error;
        return CALLBACK_THREW;
      } finally {
        depth--;
        // The function may have made calls with callbacks of their own.
        callback = current;
      }
    },

    is_asking(world) {
      for (let level = 0; level < depth; level++) if (asking[level] === world) return 1;
      return 0;
    },

    try_to_drop(address) {
      try {
        wasm.world_drop(address);
      } catch {
        // The rest of that world's memory is lost, and nothing else.
      }
    },

    out_of_memory() {
      renewHeap();
      refuse("WebAssembly is out of memory: free() the snapshots and worlds that are no longer needed");
    },
  } satisfies MainHost,
};
