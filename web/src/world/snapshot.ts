import { own } from "../boundary/held.js";
import { wasm } from "../boundary/instance.js";
import type { RegistrySnapshot } from "../calls/registry.js";
import type { Body } from "./body.js";
import type { World } from "./world.js";

/** A world at one moment, made by `World.snapshot`. It can be restored any number of times. */
export class Snapshot<T = unknown> {
  /** The only world that can restore it. */
  readonly world: World<T>;
  /** @internal */
  readonly _handle: number;
  /** @internal */
  readonly _registry: RegistrySnapshot<Body<T>>;

  private constructor(world: World<T>) {
    this.world = world;
    this._handle = own(this, wasm.world_snapshot(world._handle));
    this._registry = world._registry.snapshot();
  }

  /** @internal */
  static _of<T>(world: World<T>): Snapshot<T> {
    return new Snapshot(world);
  }
}
