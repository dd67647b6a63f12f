import type { Body, Question } from "./body.js";
import { bits, refuse } from "./error.js";
import { begin, put, putFlag, putList, putOptional, putXY } from "./input.js";
import { setCallback } from "./wasm.js";
import type { World } from "./world.js";

/** Which bodies a query sees. */
export interface Filter<T = unknown> {
  /** Only bodies on one of these layers. All by default. */
  mask?: number;
  /** Not these bodies. */
  ignore?: readonly Body<T>[];
  /** Whether sensors count. By default they do in the `query` calls and `nearest`, but not in rays, casts and sight. */
  sensors?: boolean;
  /** Only the bodies and cells that this accepts. It may read the world, but not change it. */
  only?: Question<T, boolean>;
}

/** @internal Starts the input of a query, and returns the `filtered` that its export takes. */
export function beginQuery<T>(world: World<T>, filter: Filter<T> | undefined): number {
  begin();
  if (filter === undefined) return 0;
  const { mask, ignore, sensors, only } = filter;
  if (mask === undefined && ignore === undefined && sensors === undefined && only === undefined) return 0;
  putFilter(world, filter);
  return 1;
}

function putFilter<T>(world: World<T>, { mask, ignore, sensors, only }: Filter<T>): void {
  if (putFlag(mask !== undefined)) put(bits(mask!, "mask"));
  putOptional(sensors, putFlag);
  if (ignore === undefined) put(0);
  else putIgnored(world, ignore);
  if (putFlag(only !== undefined)) setCallback((index, cell) => (only!(world._roster[index]!, cell) ? 1 : 0));
}

function putIgnored<T>(world: World<T>, bodies: readonly Body<T>[]): void {
  if (bodies.length === undefined) refuse("`ignore` must be an array of bodies");
  putList(bodies, (body) => {
    if (body?.world !== world) refuse("`ignore` holds something that is not a body of this world");
    // After a restore, the handle of a body that is gone may be given to a new one.
    putXY(body.exists ? body.index : 2 ** 32 - 1, body._generation >>> 0);
  });
}
