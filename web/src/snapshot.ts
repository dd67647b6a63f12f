import type { Body } from "./body.js";
import type { Roster } from "./results.js";
import type { Shape } from "./shape.js";
import { own, wasm } from "./wasm.js";
import type { World } from "./world.js";

/** A world at one moment, made by `World.snapshot`. It can be restored any number of times. */
export class Snapshot<T = unknown> {
  /** The only world that can restore it. */
  readonly world: World<T>;
  /** @internal */
  readonly _handle: number;
  /** @internal */
  readonly _roster: Roster<T>;
  /** @internal Parallel to the roster. */
  readonly _data: (T | undefined)[];
  /** @internal Parallel to the roster. */
  readonly _shapes: (Shape | undefined)[];
  /** @internal */
  readonly _departed: Map<number, Body<T>> | undefined;

  private constructor(world: World<T>) {
    this.world = world;
    this._handle = own(this, wasm.world_snapshot(world._handle));
    this._roster = world._roster.slice();
    this._data = world._roster.map((body) => body?.data);
    this._shapes = world._roster.map((body) => body?._shape);
    this._departed = world._departed && new Map(world._departed);
  }

  /** @internal */
  static _of<T>(world: World<T>): Snapshot<T> {
    return new Snapshot(world);
  }
}
