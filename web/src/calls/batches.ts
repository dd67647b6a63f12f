// The long lists that cross in one call. Their loops are hot, and make no garbage.

import { BodyVectorRecord, HandleRecord, PairRecord } from "../boundary/abi.js";
import { begin, claim, put, putList, putXY } from "../boundary/input.js";
import { heap } from "../boundary/instance.js";
import { readNumber, take } from "../boundary/output.js";
import { refuse } from "../error.js";
import { putPlaced } from "../shape/codec.js";
import type { Placeable } from "../shape/types.js";
import type { Bodies, Registered, Registry } from "./registry.js";

function expectNumbers(numbers: ArrayLike<number>, count: number, name: string): void {
  if (numbers.length !== count) refuse(`${name} must have ${count} numbers, not ${numbers.length}`);
}

/** Starts the input with each body and its two numbers. */
export function putBodyVectors<Body extends Registered>(
  registry: Registry<Body>,
  bodies: readonly Body[],
  vectors: ArrayLike<number>,
  name: string,
): void {
  const count = bodies.length;
  expectNumbers(vectors, 2 * count, name);
  begin();
  put(count);
  let at = claim(count * BodyVectorRecord.SIZE);
  const numbers = heap;
  for (let i = 0; i < count; i++, at += BodyVectorRecord.SIZE) {
    const body = bodies[i];
    registry.expect(body);
    numbers[at + (BodyVectorRecord.body + HandleRecord.index)] = body.index;
    numbers[at + (BodyVectorRecord.body + HandleRecord.generation)] = body._generation >>> 0;
    numbers[at + BodyVectorRecord.vector] = vectors[2 * i];
    numbers[at + (BodyVectorRecord.vector + 1)] = vectors[2 * i + 1];
  }
}

export function putRays(rays: ArrayLike<number>): void {
  if (rays.length % 4 !== 0) refuse(`rays must have four numbers for each ray, not ${rays.length} in all`);
  put(rays.length / 4);
  const at = claim(rays.length);
  heap.set(rays, at);
}

export function putCasts(shapes: readonly Placeable[], by: ArrayLike<number>): void {
  expectNumbers(by, 2 * shapes.length, "by");
  putList(shapes, (shape, i) => {
    putPlaced(shape);
    putXY(by[2 * i], by[2 * i + 1]);
  });
}

/** Fills `pairs`, and the pairs that are in it. */
export function readPairs<Body>(bodies: Bodies<Body>, pairs: [Body, Body][]): [Body, Body][] {
  const numbers = heap;
  const count = readNumber() | 0;
  for (let i = 0, at = take(count * PairRecord.SIZE); i < count; i++, at += PairRecord.SIZE) {
    const a = bodies[numbers[at + PairRecord.a] | 0]!;
    const b = bodies[numbers[at + PairRecord.b] | 0]!;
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
