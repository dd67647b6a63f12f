// The module's questions to a function of the user's.

import type { Cell } from "../geometry.js";
import { CALLBACK_THREW, type MainHost } from "./abi.js";
import { heap, renewHeap } from "./instance.js";

type Callback = (index: number, cell: Cell | null) => number;

let callback: Callback;

/** What the function threw, for the call that asked it to throw again. */
export let thrown: unknown;

/** Sets the function that the next call puts its questions to. */
export function setCallback(next: Callback): void {
  callback = next;
}

export const imports = {
  host: {
    ask(index, hasCell, column, row) {
      // The call that asks may have grown the memory, and the function may write input.
      if (heap.length === 0) renewHeap();
      const current = callback;
      try {
        return current(index, hasCell ? [column, row] : null);
      } catch (error) {
        // Unwinding through the module would leave its world borrowed for good.
        thrown = error;
        return CALLBACK_THREW;
      } finally {
        // The function may have made calls with callbacks of their own.
        callback = current;
      }
    },
  } satisfies MainHost,
};
