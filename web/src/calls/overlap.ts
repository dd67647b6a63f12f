import { OverlapRecord } from "../boundary/abi.js";
import { heap } from "../boundary/instance.js";
import { readList, readVec, take, vecAt } from "../boundary/output.js";
import type { Vec } from "../geometry.js";

/** How two shapes meet. */
export interface Overlap {
  /** The shortest way out, and 0 if they only touch. */
  depth: number;
  /** From b towards a: moving a by `depth` along it leaves them touching. */
  normal: Vec;
  /** One or two points where they meet. */
  points: Vec[];
}

/** @internal */
export function readOverlap(): Overlap {
  const at = take(OverlapRecord.SIZE);
  return { depth: heap[at + OverlapRecord.depth], normal: vecAt(at + OverlapRecord.normal), points: readList(readVec) };
}
