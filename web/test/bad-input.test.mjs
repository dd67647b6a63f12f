import assert from "node:assert/strict";
import { test } from "node:test";
import { circle, compound, Hit, Moved, pair, polygon, rect, Snug2dError, tiles, World } from "snug2d";

const world = new World();
const map = world.addTiles({ size: 16, y: 100, rows: ["####"] });
const hero = world.add(rect(0, 0, 12, 24), { actor: true });
const removed = world.add(circle(0, 0, 1));
world.remove(removed);
const stranger = new World().add(circle(0, 0, 1));
const endless = { kind: "compound", shapes: [] };
endless.shapes.push(endless);

const REFUSALS = [
  [() => circle(0, 0, -1), /radius/],
  [() => rect(0, 0, 5), /height.*NaN/],
  [() => polygon([[0, 0], [4, 4], [4, 0], [0, 4]]), /crosses itself near \(2, 2\)/], // prettier-ignore
  [() => polygon([0, 0, 4, 4, 4]), /an x and a y for each, not 5 numbers/],
  [() => polygon([[0, 0], 4, 4]), /vertex/],
  [() => compound([map.shape]), /tile map/],
  [() => tiles({ size: 16, rows: ["#x"] }), /"x" in row 0, column 1/],
  [() => tiles({ size: 16, width: 2, height: 2, cells: [1], types: {} }), /needs 4 cells, not 1/],
  [() => tiles({ size: 16, width: 1, height: 1, cells: [1], types: { 1: "wall" } }), /wall is not a tile/],
  [() => tiles({ size: 16 }), /needs `rows`/],
  [() => world.add({ x: 0, y: 0, width: 1, height: 1 }), /not a shape/],
  [() => world.add(endless), /nested/],
  [() => world.add({ kind: "circle", x: 0, y: 0, radius: NaN }), /radius/],
  [() => world.add(circle(0, 0, 1), { x: 2e9 }), /position/],
  [() => world.add(circle(0, 0, 1), { layer: 0.5 }), /layer must be a whole number/],
  [() => world.query(undefined), /not a shape/],
  [() => world.ray(0, 0, 1), /NaN/],
  [() => world.ray(0, 0, 1, 1, { ignore: [stranger] }), /not a body of this world/],
  [() => world.ray(0, 0, 1, 1, { ignore: hero }), /array/],
  [() => world.rayBatch([0, 0, 1]), /four numbers/],
  [() => world.placeMany([hero, map], [5, 5, NaN, 0]), /NaN/],
  [() => world.placeMany([hero], [5]), /2 numbers, not 1/],
  [() => world.moveBatch([stranger], [1, 1]), /not a body of this world/],
  [() => world.visibility(0, 0, {}), /range/],
  [() => world.remove(removed), /no longer in the world/],
  [() => world.restore(stranger.world.snapshot()), /not a snapshot of this world/],
  [() => (world.up = { x: 0, y: 0 }), /up/],
  [() => hero.moveBy(Infinity, 0), /infinite/],
  [() => hero.moveBy(0, 200, { response: "touch" }), /touch is not a response/],
  [() => hero.moveBy(0, 200, { response: () => undefined }), /undefined is not a response/],
  [() => hero.moveBy(0, 200, { response: (other) => world.remove(other) }), /not change it/],
  [() => hero.walk(1, 1, { step: -1 }), /step/],
  [() => hero.walk(1, 1, { shove: true }), /shove must be a whole number/],
  [() => hero.walk(1, 1, { carry: 0.5 }), /carry must be a whole number/],
  [() => hero.walk(1, 1, { carry: "2" }), /carry must be a whole number.*not a string/],
  [() => hero.walk(1, 1, { response: "touch" }), /touch is not a response/],
  [() => hero.walk(0, 200, { only: (other) => other.push(1, 0) }), /not change it/],
  [() => hero.walk(1, 1, { only: map }), /`only` must be a function/],
  [() => hero.moveBy(1, 1, { turn: NaN }), /turn/],
  [() => hero.moveBy(1, 1, { restitution: 2 }), /restitution/],
  [() => hero.moveBy(1, 1, { except: stranger }), /`except`.*not a body of this world/],
  [() => hero.arrive(hero.previewWalk(1, 1)), /keep: true/],
  [() => hero.moveBy(1, 1, { out: {} }), /`out` must be .* new Moved/],
  [() => hero.moveBy(1, 1, { out: true, turn: 1 }), /`out`/],
  [() => hero.walk(1, 1, { out: new Moved() }), /`out` must be .* new Walked/],
  [() => hero.cast(1, 1, { out: new Moved() }), /`out`/],
  [() => world.moveBatch([hero], [1, 1], { out: {} }), /`out` must be an array/],
  [() => world.moveBatch([hero], [1, 1], { out: Object.freeze([]) }), /`out` must be an array/],
  [() => world.moveBatch([hero], [1, 1], { out: [new Hit()] }), /`out`/],
  [() => world.ray(0, 0, 1, 1, { out: {} }), /`out` must be .* new Hit/],
  [() => world.rayBatch([0, 0, 1, 1], { out: [{}] }), /`out`/],
  [() => world.pairs({ out: {} }), /`out` must be an array/],
  [() => world.query(hero, { only: () => world.free() }), /not change it/],
  [() => hero.arrive(), /keep: true/],
  [() => map.arrive(hero.previewWalk(1, 1, { keep: true })), /another body/],
  [() => hero.reshape(circle(0, 0, 1), -1), /distance/],
  [() => hero.reshape(map.shape, 9), /tile map/],
  [() => hero.cling(stranger), /not a body of this world/],
  [() => hero.cling(removed), /no longer in the world/],
  [() => (hero.up = { x: 0, y: 0 }), /up/],
  [() => world.add(circle(0, 0, 1), { up: { x: NaN, y: 1 } }), /up/],
  [() => map.touching(), /tile map/],
  [() => hero.tile(0, 0), /not a tile map/],
  [() => map.setTile(0.5, 0, "solid"), /whole number/],
  [() => map.setTile(2 ** 30, 0, { sensor: true }), /cell/],
  [() => removed.x, /no longer in the world/],
  [() => pair.intersects(removed, hero), /no longer in the world/],
];

for (const [call, cause] of REFUSALS) {
  test(`${call}`.slice("() => ".length), () => {
    const hash = world.stateHash();
    assert.throws(call, (error) => error instanceof Snug2dError && (assert.match(error.message, cause), true));
    assert.equal(world.stateHash(), hash);
    assert.equal(hero.previewMove(0, 200).at.y, 76);
  });
}

test("what a callback throws reaches the caller, and the world is as it was, however often", () => {
  const [hash, oops] = [world.stateHash(), new RangeError("oops")];
  const fail = () => assert.fail(oops);
  // Often enough to use up the module's stack, if each throw left a frame on it.
  for (let i = 0; i < 5000; i++) {
    assert.throws(
      () => hero.moveBy(0, 200, { response: fail }),
      (error) => error === oops,
    );
    assert.throws(
      () => world.query(hero, { only: fail }),
      (error) => error === oops,
    );
  }
  assert.equal(world.stateHash(), hash);
  assert.equal(hero.moveBy(0, 200).at.y, 76);
});

test("a frozen result is found out before the body moves", () => {
  const hash = world.stateHash();
  assert.throws(() => hero.moveBy(5, 0, { out: Object.freeze(new Moved()) }), TypeError);
  assert.equal(world.stateHash(), hash);
});
