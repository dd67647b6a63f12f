// Enter and exit events, which may name bodies that have left their world.

import { EventRecord } from "../boundary/abi.js";
import { heap } from "../boundary/instance.js";
import { cellAt, readRecords } from "../boundary/output.js";
import type { Cell } from "../geometry.js";
import type { Registered, Registry } from "./registry.js";

/** `bodyOfHandleAt` makes a new object, for a body that left before its world was deserialized. */
export function readEvents<Body extends Registered>(
  registry: Registry<Body>,
  bodyOfHandleAt: (at: number) => Body,
): { kind: "enter" | "exit"; actor: Body; other: Body; cell: Cell | null; sensor: boolean }[] {
  const departed = (registry.departed ??= new Map<number, Body>());
  const find = (at: number) => {
    const named = bodyOfHandleAt(at);
    const known = [registry.bodies[named.index], departed.get(named.index)];
    return known.find((body) => body?._generation === named._generation) ?? named;
  };
  const events = readRecords(EventRecord.SIZE, (at) => ({
    kind: heap[at + EventRecord.enters] === 1 ? ("enter" as const) : ("exit" as const),
    actor: find(at + EventRecord.actor),
    other: find(at + EventRecord.other),
    cell: cellAt(at + EventRecord.cell),
    sensor: heap[at + EventRecord.sensor] === 1,
  }));
  departed.clear();
  return events;
}
