// A file of its own, so that the module's memory starts small.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bounds, circle, point, rect, World } from "snug2d";

test("a callback gets right answers after the call that asks it has grown the memory", () => {
  const world = new World();
  const [box, ball] = [rect(0, 0, 1, 1), circle(0, 0, 3)];
  for (let i = 0; i < 60_000; i++) world.add(box, { x: 2 * i });
  const seen = [];
  // The first search builds the tree.
  world.query(point(0.5, 0.5), { only: () => seen.push(bounds(ball)) > 0 });
  assert.deepEqual(seen, [{ min: { x: -3, y: -3 }, max: { x: 3, y: 3 } }]);
});
