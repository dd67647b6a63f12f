import { HandleRecord } from "./abi.js";
import { claim } from "./input.js";
import { heap } from "./instance.js";

/** What names a body to the module. A `Body` is one. */
export interface BodyHandle {
  readonly index: number;
  readonly _generation: number;
  /** Its world's handle, while it is in that world. */
  _handle: number;
}

export function putHandle(index: number, generation: number): void {
  const at = claim(HandleRecord.SIZE);
  heap[at + HandleRecord.index] = index;
  heap[at + HandleRecord.generation] = generation >>> 0;
}
