import assert from "node:assert/strict";
import { test } from "node:test";
import { Collision, gma, LineCollider } from "snug2d/classic";

const { LEFT, RIGHT, TOP, BOTTOM } = gma.constants;
const { factories, detectCollisions } = gma.collisions;
const v = (x, y) => ({ x, y });
const line = (x1, y1, x2, y2) => ({ position: v(x1, y1), endPosition: v(x2, y2) });
const box = (left, bottom, width, height, more) => ({
  left,
  bottom,
  right: left + width,
  top: bottom + height,
  ...more,
});

function listener(rectangle, ...methods) {
  rectangle.heard = [];
  for (const method of methods) {
    rectangle[method] = function (...args) {
      this.heard.push([method, ...args]);
    };
  }
  return rectangle;
}

test("lines meet when they touch, but not when apart in line or of no length", () => {
  assert.equal(Collision.LineLine(new LineCollider(), line(1, 1, 5, 0)), true);
  assert.equal(Collision.LineLine(new LineCollider(), line(2, 2, 3, 3)), false);
  assert.equal(Collision.LineLine(new LineCollider(), line(0.5, 0.5, 0.5, 0.5)), false);
  assert.equal(Collision.LineLine(line(0, 0, 4e-200, 4e-200), line(0, 2e-200, 1e-200, 2e-200)), false);
});

test("the companions count touching", () => {
  const diamond = (x) => ({ position: v(x, 0), size: v(2, 2), angle: Math.PI / 4 });
  const wedge = (x) => [v(x, 0), v(x + 2, 0), v(x, 2)];
  for (const [gap, meet] of [
    [0, true],
    [0.1, false],
  ]) {
    assert.equal(
      Collision.CircleCircle({ position: v(0, 0), radius: 1 }, { position: v(3 + gap, 0), radius: 2 }),
      meet,
    );
    assert.equal(Collision.RectRect(box(0, 0, 1, 1), box(1 + gap, 0, 1, 1)), meet);
    assert.equal(Collision.OrientedRectOrientedRect(diamond(0), diamond(2.8 + gap)), meet);
    assert.equal(Collision.PolygonPolygon(wedge(0), wedge(2 + gap)), meet);
  }
});

test("blockers overlap the box of the move, and the focus is not its own", () => {
  const [focus, ahead, touching] = [box(0, 0, 1, 1), box(2, 0, 1, 1), box(0, 1, 9, 1)];
  assert.deepEqual([focus, ahead, touching].filter(factories.findBlockers(focus, [3, 0])), [ahead]);
});

test("ground is solid and just below, and both are told", () => {
  const [focus, floor] = [listener(box(0, 1.05, 1, 1), "collided"), listener(box(0, 0, 9, 1), "collided")];
  const others = [box(1, 0, 1, 1), box(0, 0, 1, 0.9), box(0, 0, 9, 1, { solid: false })];
  assert.deepEqual([floor, ...others].filter(factories.findGround(focus)), [floor]);
  assert.deepEqual(focus.heard, [["collided", BOTTOM, floor, TOP, null]]);
  assert.deepEqual(floor.heard, [["collided", TOP, focus, BOTTOM, null]]);
});

test("a hit is told through the methods that each object has", () => {
  const focus = listener(box(0, 0, 1, 1), "collidedWith", "collided");
  const [coin, wall] = [
    listener(box(2, 0, 1, 1, { solid: false }), "collided"),
    listener(box(4, -5, 1, 9), "collidedBy"),
  ];
  const vector = [6, 0.5];
  assert.deepEqual(detectCollisions(focus, vector, [coin, focus, wall]), [3, 0.5]);
  assert.deepEqual(focus.heard, [
    ["collidedWith", RIGHT, coin, LEFT],
    ["collidedWith", RIGHT, wall, LEFT],
  ]);
  assert.deepEqual(coin.heard, [["collided", LEFT, focus, RIGHT, vector]]);
  assert.deepEqual(wall.heard, [["collidedBy", LEFT, focus, RIGHT, vector]]);
  assert.deepEqual([coin, wall].map(factories.findCollisions(focus, vector)), [vector, [3, 0.5]]);
});

test("a listener may itself detect collisions", () => {
  const walls = [2, 3].map((left) => box(left, 0, 1, 1));
  const inner = [];
  const focus = box(0, 0, 1, 1, {
    collided: (_, wall) => inner.push(detectCollisions(box(9, 0, 1, 1), [-9, 0], [wall])),
  });
  assert.deepEqual(
    [detectCollisions(focus, [5, 0], walls), ...inner],
    [
      [1, 0],
      [-6, 0],
      [-5, 0],
    ],
  );
});

test("bad input throws before anyone is told", () => {
  const wall = listener(box(2, 0, 1, 1), "collided");
  assert.throws(() => detectCollisions(box(0, 0, 1, 1), [5, 0], [wall, { left: 0 }]), /NaN/);
  assert.deepEqual(wall.heard, []);
});
