// Which JavaScript object stands for each body of a world.

import { BodyCellRecord } from "../boundary/abi.js";
import type { BodyHandle } from "../boundary/handle.js";
import { heap } from "../boundary/instance.js";
import { cellAt, readRecords } from "../boundary/output.js";
import { refuse } from "../error.js";
import type { Cell } from "../geometry.js";
import type { Shape } from "../shape/types.js";

/** The world handle of a body that is not in its world. The module refuses it. */
export const GONE = -1;

/** What the registry keeps of a `Body`. */
export interface Registered extends BodyHandle {
  readonly world: object;
  data: unknown;
  _shape: Shape | undefined;
}

/** A world's bodies, by index. Answers name only those that are present. */
export type Bodies<Body> = readonly (Body | undefined)[];

/** The registry at one moment. `data` and `shapes` are parallel to `bodies`. */
export interface RegistrySnapshot<Body> {
  readonly bodies: Bodies<Body>;
  readonly data: readonly unknown[];
  readonly shapes: readonly (Shape | undefined)[];
  readonly departed: ReadonlyMap<number, Body> | undefined;
}

export function bodyAt<Body>(bodies: Bodies<Body>, at: number): Body {
  return bodies[heap[at] | 0]!;
}

export function readBodies<Body>(bodies: Bodies<Body>): Body[] {
  return readRecords(1, (at) => bodyAt(bodies, at));
}

export function bodyCellAt<Body>(bodies: Bodies<Body>, at: number): { body: Body; cell: Cell | null } {
  return { body: bodyAt(bodies, at + BodyCellRecord.body), cell: cellAt(at + BodyCellRecord.cell) };
}

function detach(body: Registered): void {
  body._handle = GONE;
  body._shape = undefined;
}

export class Registry<Body extends Registered> {
  bodies: (Body | undefined)[] = [];
  /** For each index, the body that had it at the last `events` and has left since. Its exits are due. */
  departed: Map<number, Body> | undefined;

  constructor(private readonly world: { readonly _handle: number }) {}

  has(body: Body): boolean {
    return body?.world === this.world && body._handle !== GONE;
  }

  expect(body: Body): void {
    if (this.has(body)) return;
    refuse(body?.world === this.world ? "the body is no longer in the world" : "not a body of this world");
  }

  add(body: Body): Body {
    body._handle = this.world._handle;
    while (this.bodies.length < body.index) this.bodies.push(undefined);
    return (this.bodies[body.index] = body);
  }

  remove(body: Body): void {
    if (this.departed?.has(body.index) === false) this.departed.set(body.index, body);
    this.bodies[body.index] = undefined;
    detach(body);
  }

  snapshot(): RegistrySnapshot<Body> {
    const { bodies, departed } = this;
    return {
      bodies: bodies.slice(),
      data: bodies.map((body) => body?.data),
      shapes: bodies.map((body) => body?._shape),
      departed: departed && new Map(departed),
    };
  }

  restore({ bodies, data, shapes, departed }: RegistrySnapshot<Body>): void {
    for (const body of this.bodies) if (body !== undefined) detach(body);
    this.bodies = bodies.slice();
    bodies.forEach((body, index) => {
      if (body === undefined) return;
      body._handle = this.world._handle;
      body._shape = shapes[index];
      body.data = data[index];
    });
    this.departed = departed && new Map(departed);
  }
}
