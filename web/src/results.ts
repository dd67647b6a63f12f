// What calls return, and how it is read from the module's answers.

import type { Body } from "./body.js";
import { clip } from "./clip.js";
import type { Cell, Vec } from "./geometry.js";
import { heap, readCell, readFlag, readList, readNumber, readVec, take } from "./wasm.js";

/** Where a mover meets a body. */
export interface Contact<T = unknown> {
  body: Body<T>;
  /** The cell, if the body is a tile map. */
  cell: Cell | null;
  /** In the world's coordinates. */
  point: Vec;
  /** Of unit length, pointing at the mover. */
  normal: Vec;
}

/** A body, or one cell of it, that a move passed through. */
export interface Crossed<T = unknown> {
  body: Body<T>;
  cell: Cell | null;
}

/** What a ray or a cast hits. `new Hit()` makes a blank one to pass as `out`. */
export class Hit<T = unknown> implements Contact<T> {
  body!: Body<T>;
  /** The cell, if the body is a tile map. */
  cell: Cell | null = null;
  /** In the world's coordinates. */
  point: Vec = { x: NaN, y: NaN };
  /** Of unit length, pointing back at what was cast. */
  normal: Vec = { x: NaN, y: NaN };
  /** The share of the way that was covered, from 0 to 1. */
  declare time: number;
  /** Whether it started inside the body. */
  inside: boolean = false;

  constructor() {
    // A field that starts as `undefined`, as class fields do, would box every number that is later stored in it.
    this.time = NaN;
  }
}

/** What the outcomes of a move and of a walk have in common. */
export abstract class Motion<T = unknown> {
  /** Where the body ended. */
  at: Vec = { x: NaN, y: NaN };
  /** Whether it started inside a solid, with no way out. */
  stuck: boolean = false;
  /** Every place where it turned, from the start to the end. */
  path: Vec[] = [];
  /** The faces that blocked it, in order. */
  contacts: Contact<T>[] = [];
  /** The sensors that it overlapped at any moment, and the bodies that it was told to cross. */
  crossed: Crossed<T>[] = [];
}

/** The outcome of a move. `new Moved()` makes a blank one to pass as `out`. */
export class Moved<T = unknown> extends Motion<T> {
  /** The movement as the last hit left it: projected by a slide, reflected by a bounce, and zero after a stop. */
  velocity: Vec = { x: NaN, y: NaN };
}

/** The outcome of a walk. `new Walked()` makes a blank one to pass as `out`. */
export class Walked<T = unknown> extends Motion<T> {
  /** Whether the body ended on ground. */
  grounded: boolean = false;
  ground: Contact<T> | null = null;
  wall: Contact<T> | null = null;
  ceiling: Contact<T> | null = null;
  /** @internal Zero in a game that is seen from above. */
  _up: Vec = { x: NaN, y: NaN };

  /** Your velocity, in any unit, with the blocked part removed: keep it for the next frame. */
  clip(x: number, y: number): Vec;
  clip(velocity: Vec): Vec;
  clip(x: number | Vec, y?: number): Vec {
    return clip(this, typeof x === "object" ? x : { x, y: y! });
  }
}

/** The outcome of a push. */
export interface Pushed<T = unknown> {
  /** Where the pushed body ended: always the whole way. */
  at: Vec;
  /** The actors that were carried or shoved, with their new places. */
  moved: { body: Body<T>; at: Vec }[];
  /** The actors that had nowhere to go. */
  crushed: Body<T>[];
}

/** A body near a point. */
export interface Nearby<T = unknown> {
  body: Body<T>;
  cell: Cell | null;
  /** The nearest point of the body. */
  point: Vec;
  distance: number;
}

/** An actor began or ceased to intersect another body. In an exit, either may have been removed. */
export interface WorldEvent<T = unknown> {
  kind: "enter" | "exit";
  actor: Body<T>;
  other: Body<T>;
  cell: Cell | null;
  /** Whether the other body, or its cell, is a sensor. */
  sensor: boolean;
}

/** How two shapes meet. */
export interface Overlap {
  /** The shortest way out, and 0 if they only touch. */
  depth: number;
  /** From b towards a: moving a by `depth` along it leaves them touching. */
  normal: Vec;
  /** One or two points where they meet. */
  points: Vec[];
}

/** @internal A world's bodies, by index. Answers name only those that are present. */
export type Roster<T> = readonly (Body<T> | undefined)[];

/** @internal */
export function readBody<T>(roster: Roster<T>): Body<T> {
  return roster[readNumber() | 0]!;
}

/** @internal */
export function readOverlap(): Overlap {
  return { depth: readNumber(), normal: readVec(), points: readList(readVec) };
}

/** @internal */
export function blankContact<T>(): Contact<T> {
  return { body: undefined!, cell: null, point: { x: NaN, y: NaN }, normal: { x: NaN, y: NaN } };
}

/** @internal */
export function readContact<T, Into extends Contact<T>>(roster: Roster<T>, into: Into): Into {
  const numbers = heap;
  const at = take(8);
  const { cell, point, normal } = into;
  into.body = roster[numbers[at] | 0]!;
  if (numbers[at + 1] === 0) {
    into.cell = null;
  } else if (cell === null) {
    into.cell = [numbers[at + 2] | 0, numbers[at + 3] | 0];
  } else {
    cell[0] = numbers[at + 2] | 0;
    cell[1] = numbers[at + 3] | 0;
  }
  point.x = numbers[at + 4];
  point.y = numbers[at + 5];
  normal.x = numbers[at + 6];
  normal.y = numbers[at + 7];
  return into;
}

/** @internal */
export function readHit<T>(roster: Roster<T>, into: Hit<T> = new Hit()): Hit<T> {
  readContact(roster, into);
  const at = take(2);
  into.time = heap[at];
  into.inside = heap[at + 1] === 1;
  return into;
}

// The lists of a reused result change length from call to call. Their items wait here in between.
const spareVecs: Vec[] = [];
const spareContacts: unknown[] = [];

function retire<T>(contact: Contact<T>): void {
  // A spare must not keep a world alive.
  contact.body = undefined!;
  spareContacts.push(contact);
}

function spareContact<T>(): Contact<T> {
  return (spareContacts.pop() as Contact<T> | undefined) ?? blankContact();
}

const blankVec = (): Vec => ({ x: NaN, y: NaN });

/** A list that grew from empty would get room for 17. */
function blanks<Item>(length: number, blank: () => Item): Item[] {
  const list = new Array<Item>(length);
  for (let i = 0; i < length; i++) list[i] = blank();
  return list;
}

function readMotion<T>(roster: Roster<T>, into: Motion<T>, isNew: boolean): void {
  const numbers = heap;
  const head = take(6);
  const points = numbers[head + 3] | 0;
  const touches = numbers[head + 4] | 0;
  const crossings = numbers[head + 5] | 0;
  if (isNew) {
    into.path = blanks(points, blankVec);
    into.contacts = blanks(touches, blankContact<T>);
  }
  const { at, path, contacts, crossed } = into;
  at.x = numbers[head];
  at.y = numbers[head + 1];
  into.stuck = numbers[head + 2] === 1;

  while (path.length > points) spareVecs.push(path.pop()!);
  while (path.length < points) path.push(spareVecs.pop() ?? blankVec());
  for (let i = 0, next = take(2 * points); i < points; i++, next += 2) {
    const point = path[i];
    point.x = numbers[next];
    point.y = numbers[next + 1];
  }

  while (contacts.length > touches) retire(contacts.pop()!);
  while (contacts.length < touches) contacts.push(spareContact());
  for (let i = 0; i < touches; i++) readContact(roster, contacts[i]);

  while (crossed.length > 0) crossed.pop();
  for (let i = 0; i < crossings; i++) crossed.push({ body: readBody(roster), cell: readCell() });
}

/** @internal */
export function readMoved<T>(roster: Roster<T>, out?: Moved<T>): Moved<T> {
  const into = out ?? new Moved<T>();
  readMotion(roster, into, into !== out);
  const at = take(2);
  into.velocity.x = heap[at];
  into.velocity.y = heap[at + 1];
  return into;
}

function readSide<T>(roster: Roster<T>, old: Contact<T> | null): Contact<T> | null {
  if (readFlag()) return readContact(roster, old ?? spareContact<T>());
  if (old !== null) retire(old);
  return null;
}

/** @internal */
export function readWalked<T>(roster: Roster<T>, out?: Walked<T>): Walked<T> {
  const into = out ?? new Walked<T>();
  readMotion(roster, into, into !== out);
  into._up.x = readNumber();
  into._up.y = readNumber();
  into.grounded = readFlag();
  into.ground = readSide(roster, into.ground);
  into.wall = readSide(roster, into.wall);
  into.ceiling = readSide(roster, into.ceiling);
  return into;
}
