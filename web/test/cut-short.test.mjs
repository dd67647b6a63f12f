// Calls that the end of memory or of the stack cuts short.

import { test } from "node:test";
import { alone } from "./support/alone.mjs";

/** 32 MB. */
const SMALL = ["--wasm-max-mem-pages=512"];

test("when snapshots have filled the memory, freeing them is all that it takes", () =>
  alone(SMALL, ({ World, circle }, assert) => {
    const world = new World();
    const balls = Array.from({ length: 1000 }, (_, x) => world.add(circle(0, 0, 1), { x: 3 * x, actor: true }));
    const hash = world.stateHash();
    for (let round = 0; round < 5; round++) {
      const kept = [];
      assert.throws(() => {
        for (;;) kept.push(world.snapshot());
      }, /Snug2dError: WebAssembly is out of memory/);
      assert.ok(kept.length > 20);
      for (const snapshot of kept) snapshot.free();
      assert.equal(world.stateHash(), hash);
    }
    assert.equal(balls[0].moveBy(9, 0).at.x, 1);
  }));

test("a world that ran out of memory in a change says so, and can be restored or freed", () =>
  alone(SMALL, ({ World, circle, rect }, assert) => {
    const [world, other] = [new World(), new World()];
    const [hero, guest] = [world, other].map((its) => its.add(circle(0, 0, 1), { actor: true }));
    world.add(rect(5, -5, 1, 10));
    const [before, hash] = [world.snapshot(), world.stateHash()];
    const fill = () => {
      for (;;) world.add(rect(0, 50, 1, 1));
    };
    for (let round = 0; round < 5; round++) {
      assert.throws(fill, /out of memory/);
      if (round % 2) assert.throws(() => hero.x, /ran out during a change to this world: restore a snapshot/);
      world.restore(before);
      assert.deepEqual([world.stateHash(), world.bodies().length, hero.moveBy(9, 0).at.x], [hash, 2, 4]);
    }
    assert.throws(fill, /out of memory/);
    world.free();
    assert.equal(guest.moveBy(9, 0).at.x, 9);
  }));

test("an argument that is too large for the memory costs nothing, however often", () =>
  alone(SMALL, ({ World, rect }, assert) => {
    const world = new World();
    world.add(rect(5, -5, 1, 10));
    assert.throws(() => world.rayBatch(new Float64Array(8e6)), /out of memory/);
    assert.equal(world.ray(0, 0, 10, 0, { mask: 1 }).time, 0.5);
    const rays = new Float64Array(1e6);
    for (let i = 0; i < 3; i++) assert.throws(() => world.rayBatch(rays), /out of memory/);
    assert.equal(world.ray(0, 0, 10, 0, { mask: 1 }).time, 0.5);
  }));

test("a callback that overflows the stack leaves its world as it was, wherever that happens", () =>
  alone(["--stack-size=200"], ({ World, circle, pair, polygon, rect }, assert) => {
    const world = new World();
    const hero = world.add(circle(0, 0, 1), { actor: true });
    world.add(rect(5, -5, 1, 10));
    const cup = polygon([0, 0, 9, 0, 9, 9, 5, 2, 0, 9]);
    world.add(cup, { y: 0.5 });
    const hash = world.stateHash();
    const calls = [
      () => hero.x,
      () => world.pairs().length,
      () => world.query(cup).length,
      () => world.ray(-9, 3, 30, 0).time,
      () => hero.previewWalk(9, 3).at.x,
      () => pair.contact(cup, hero).depth,
    ];
    const expected = calls.map((call) => call());
    const nested = () => world.query(hero, { only: nested });
    const nestedMove = () => hero.previewMove(9, 0, { response: nestedMove });
    const runaways = calls.map(
      (call) =>
        function deeper() {
          return call() + deeper();
        },
    );
    for (let padding = 0; padding < 60; padding++) {
      for (const runaway of [nested, nestedMove, ...runaways]) {
        // Each argument takes a word of the stack, which moves its end to another place in the call.
        const padded = () => runaway(...Array(padding));
        assert.throws(() => hero.moveBy(9, 0, { response: padded }), RangeError);
        if (padding % 2) assert.throws(padded, RangeError);
        hero.place(0, 0);
        assert.deepEqual([world.stateHash(), calls.map((call) => call())], [hash, expected]);
      }
    }
  }));

test("wherever the stack ends in a change, a restore mends the world", () =>
  alone(["--stack-size=150"], ({ World, circle, polygon, rect }, assert) => {
    const world = new World();
    const [hero, wall] = [world.add(rect(0, 0, 2, 2), { actor: true }), world.add(rect(5, -5, 1, 10))];
    world.addTiles({ size: 4, x: -8, y: 4, rows: ["###/##"] });
    world.add(circle(3, 1, 1), { sensor: true });
    const before = world.snapshot();
    const changes = [
      () => hero.walk(9, 9, { step: 1 }),
      () => wall.push(-4, 0),
      () => world.events(),
      () => world.add(polygon([0, 0, 9, 0, 9, 9, 5, 2, 0, 9])),
    ];
    const hashes = () => changes.map((change) => (world.restore(before), change(), world.stateHash()));
    const expected = hashes();
    let lost = 0;
    for (let padding = 0; padding < 200; padding++) {
      let done = false;
      // On the way back from the end of the stack, each try has a little more of it.
      const dive = () => {
        try {
          dive();
        } catch {
          // The end.
        }
        try {
          if (!done) done = !!changes[padding % 4](...Array(padding >> 2));
        } catch (error) {
          if (error.name === "RangeError") return;
          lost += error.name === "Snug2dError" ? 1 : NaN;
          world.restore(before);
        }
      };
      dive();
      assert.deepEqual(hashes(), expected);
    }
    assert.ok(lost > 100, `${lost}`);
  }));

test("any number of calls in a row can be cut short", () =>
  alone(["--stack-size=150"], ({ World, rect }, assert) => {
    const world = new World();
    const hero = world.add(rect(0, 0, 2, 2), { actor: true });
    world.addTiles({ size: 4, x: -8, y: 4, rows: ["###/##"] });
    const [before, hash] = [world.snapshot(), world.stateHash()];
    Error.stackTraceLimit = 0;
    // A read that is cut short has the next call make the world again, and that is cut short too.
    for (const call of [() => world.restore(before), () => hero.previewWalk(9, 9)]) {
      call();
      const errors = {};
      let done = false;
      const dive = () => {
        try {
          dive();
        } catch {
          // The end.
        }
        for (let tries = 0; tries < 1000 && !done; tries++) {
          try {
            call();
            done = true;
          } catch (error) {
            errors[error.name] = true;
          }
        }
      };
      dive();
      assert.deepEqual([errors, world.stateHash()], [{ RangeError: true }, hash]);
    }
  }));

test("a world goes on when the memory ran out while it was building its index", () =>
  alone(SMALL, ({ World, rect }, assert) => {
    const [world, filler] = [new World(), new World()];
    for (let x = 0; x < 20_000; x++) world.add(rect(3 * x, 0, 1, 1));
    for (let x = 0; x < 100; x++) filler.add(rect(x, 0, 1, 1), { actor: true });
    const kept = [];
    assert.throws(() => {
      for (;;) kept.push(filler.snapshot());
    }, /out of memory/);
    assert.throws(() => world.ray(2, 0.5, 5, 0), /out of memory/);
    for (const snapshot of kept) snapshot.free();
    assert.equal(world.ray(2, 0.5, 5, 0).time, 0.2);
  }));
