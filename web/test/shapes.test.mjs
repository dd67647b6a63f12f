import assert from "node:assert/strict";
import { test } from "node:test";
import { bounds, capsule, circle, compound, drawShape, pair, point, polygon, polyline } from "snug2d";
import { rect, segment, tiles, transformed, World } from "snug2d";

const v = (x, y) => ({ x, y });
const TRIANGLE = [v(0, 0), v(8, 0), v(0, 6)];

test("a shape is the same from numbers and from vectors", () => {
  assert.deepEqual(point(v(1, 2)), point(1, 2));
  assert.deepEqual(segment(v(1, 2), v(3, 4)), segment(1, 2, 3, 4));
  assert.deepEqual(circle(v(1, 2), 3), { kind: "circle", x: 1, y: 2, radius: 3 });
  assert.deepEqual(rect(v(1, 2), v(3, 4)), { kind: "rect", x: 1, y: 2, width: 3, height: 4 });
  assert.deepEqual(capsule(v(1, 2), v(3, 4), 5), capsule(1, 2, 3, 4, 5));
  assert.deepEqual(polygon(TRIANGLE.map(({ x, y }) => [x, y])), polygon(new Set(TRIANGLE)));
});

test("a polygon does not follow later changes to the points that made it", () => {
  const points = structuredClone(TRIANGLE);
  const shape = polygon(points);
  points[1].x = 100;
  assert.deepEqual([shape.points[1].x, bounds(shape).max.x], [8, 8]);
});

test("every kind of shape comes back from the module, and from a structured clone, as the same shape", () => {
  const spikes = { shape: rect(0, 3, 4, 1), oneWay: true, sensor: true, data: 9 };
  for (const shape of [
    ...[point(1, 2), segment(1, 2, 3, 4), circle(1, 2, 3), rect(-100.1, 0.3, 7.7, 0.1), capsule(1, 2, 3, 4, 5)],
    ...[polygon(TRIANGLE), polyline(TRIANGLE), compound([circle(0, 0, 1), polygon(TRIANGLE)])],
    // No width reaches this far side exactly.
    polygon([v(-100.1, 0), v(0.1, 0), v(0.1, 1), v(-100.1, 1)]),
    tiles({ size: v(4, 5), width: 3, height: 2, cells: [1, 0, 7, 2, 1, 1], types: { 1: "ramp-up", 7: spikes } }),
  ]) {
    const worldOf = (one) => new World().add(one).world;
    const world = worldOf(shape);
    assert.equal(worldOf(world.clone().bodies()[0].shape).stateHash(), world.stateHash(), shape.kind);
    assert.equal(worldOf(structuredClone(shape)).stateHash(), world.stateHash(), shape.kind);
  }
});

test("a place turns a shape about its origin and then shifts it", () => {
  const placed = { shape: segment(0, 0, 4, 0), x: 10, y: 20, angle: Math.PI / 2 };
  assert.deepEqual(transformed(placed), segment(10, 20, 10, 24));
  assert.deepEqual(bounds(placed), { min: v(10, 20), max: v(10, 24) });
});

test("pair questions", () => {
  const [box, near, far] = [rect(0, 0, 10, 10), circle(12, 5, 3), { shape: circle(0, 0, 3), x: 20, y: 5 }];
  assert.deepEqual([pair.intersects(box, rect(10, 0, 1, 1)), pair.overlaps(box, rect(10, 0, 1, 1))], [true, false]);
  assert.deepEqual([pair.contains(box, v(10, 10)), pair.contains(box, v(11, 10))], [true, false]);
  const gap = pair.distance(far, box);
  assert.deepEqual([gap.distance, gap.onA, gap.onB, gap.normal.x], [7, v(17, 5), v(10, 5), 1]);
  const { depth, normal, points } = pair.contact(near, box);
  assert.deepEqual([depth, normal.x, points.length], [1, 1, 1]);
  assert.equal(pair.contact(far, box), null);
  const impact = pair.cast(far, v(-14, 0), box);
  assert.deepEqual([impact.time, impact.point, impact.inside, impact.cell], [0.5, v(10, 5), false, null]);
  assert.equal(pair.timeOfImpact(far, v(-14, 0), box, v(14, 0)).time, 0.25);
  assert.ok(pair.cast(segment(0, 0, 30, 0), v(0, 0), rect(-5, 20, 10, 5), { turn: 2 }).time > 0.5);
  assert.deepEqual(pair.ray(v(6, -4), v(0, 16), tiles({ size: 4, rows: ["..", ".#"] })).cell, [1, 1]);
  assert.deepEqual(pair.crossing(segment(0, 0, 4, 4), segment(0, 4, 4, 0)), { kind: "point", at: v(2, 2) });
  assert.deepEqual(pair.crossing(segment(0, 0, 4, 0), segment(2, 0, 9, 0)), {
    kind: "stretch",
    from: v(2, 0),
    to: v(4, 0),
  });
});

test("a pen gets lines, arcs and dots, and may make calls of its own", () => {
  const kinds = [];
  drawShape(compound([point(9, 9), capsule(0, 0, 4, 0, 1)]), ({ kind }) => kinds.push(bounds(point(0, 0)) && kind));
  assert.deepEqual(kinds.sort(), ["arc", "arc", "dot", "line", "line"]);
});
