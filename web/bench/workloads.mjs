// Each workload sets a side up, and returns a round to repeat. Only the side's own calls are timed.

import { Crowd, HALF, Level, seeded, TOUCH } from "./scene.mjs";

/** @import { Side } from "./scene.mjs" */
/** @typedef {{ nanoseconds: number, answer: Record<string, number> }} Round */
/**
 * @typedef {object} Workload
 * @property {string} name
 * @property {number} target The least ratio to the fastest peer.
 * @property {(side: Side) => (() => Round) | undefined} prepare
 * @property {Record<string, { share?: number, count?: number }>} leeway How far a side's answer may be from ours.
 */

/** @param {() => void} work */
function nanosecondsOf(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) * 1e6;
}

const level = new Level();

const MOVERS = 1000;
const FRAMES = 200;

/** Run, fall, turn round at walls, and now and then jump. @type {(by: Float64Array, touches: Uint8Array, frame: number) => void} */
const steer = (by, touches, frame) => {
  for (let i = 0; i < MOVERS; i++) {
    const touch = touches[i];
    if (touch & TOUCH.WALL) by[2 * i] *= -1;
    if (touch & (TOUCH.GROUND | TOUCH.CEILING))
      by[2 * i + 1] = touch & TOUCH.GROUND && (frame + i) % 40 === 0 ? -7.5 : 0;
    by[2 * i + 1] = Math.min(by[2 * i + 1] + 0.5, 8);
  }
};

/**
 * Each side plays the same game by its own contacts, so paths differ and their sums agree.
 * @type {Workload}
 */
const moves = {
  name: "web_moves",
  target: 25,
  leeway: { in_walls: { count: MOVERS / 100 }, travelled: { share: 0.15 }, on_ground: { share: 0.15 } },
  prepare: ({ movers }) =>
    movers &&
    (() => {
      const side = movers(level, level.freePlaces(MOVERS, HALF.x + 1, HALF.y + 1));
      const random = seeded(4);
      const by = new Float64Array(2 * MOVERS).map((_, i) => (i % 2 ? 0.5 : (1.5 + 1.5 * random()) * (i % 4 ? 1 : -1)));
      const touches = new Uint8Array(MOVERS);
      const answer = { in_walls: 0, travelled: 0, on_ground: 0 };
      let [nanoseconds, last] = [0, Array.from(side.centres())];
      for (let frame = 0; frame < FRAMES; frame++) {
        nanoseconds += nanosecondsOf(() => side.moveAll(by, touches));
        steer(by, touches, frame);
        const now = Array.from(side.centres());
        answer.travelled += now.reduce((sum, value, i) => sum + Math.abs(value - last[i]), 0);
        answer.on_ground += touches.filter((touch) => touch & TOUCH.GROUND).length;
        last = now;
      }
      // Judged by a box that fits in Box2D's capsule with a pixel to spare.
      for (let i = 0; i < MOVERS; i++) if (!level.isFree(last[2 * i], last[2 * i + 1], 3, 9.5)) answer.in_walls++;
      return { nanoseconds: nanoseconds / (MOVERS * FRAMES), answer };
    }),
};

const RAYS = 20_000;

/** @type {Workload} */
const rays = {
  name: "web_rays",
  target: 15,
  leeway: { hits: { share: 0.002 }, length: { share: 0.002 }, on_floors: { share: 0.01 } },
  prepare({ caster }) {
    if (!caster) return undefined;
    const [cast, random, starts] = [caster(level), seeded(5), level.freePlaces(RAYS, 1, 1)];
    const [lines, hits] = [new Float64Array(4 * RAYS), new Float64Array(2 * RAYS)];
    for (let i = 0; i < RAYS; i++) {
      const angle = random() * 2 * Math.PI;
      lines.set([starts[2 * i], starts[2 * i + 1], 200 * Math.cos(angle), 200 * Math.sin(angle)], 4 * i);
    }
    return () => {
      const nanoseconds = nanosecondsOf(() => cast(lines, hits)) / RAYS;
      const answer = { hits: 0, length: 0, on_floors: 0 };
      for (let i = 0; i < RAYS; i++) {
        answer.length += 200 * hits[2 * i];
        if (hits[2 * i] < 1) answer.hits++;
        if (hits[2 * i] < 1 && hits[2 * i + 1] < -0.5) answer.on_floors++;
      }
      return { nanoseconds, answer };
    };
  },
};

const PAIR_FRAMES = 20;

/** @type {Workload} */
const pairs = {
  name: "web_pairs",
  target: 15,
  // The engines have margins, and work in 32 bits.
  leeway: { pairs: { share: 0.02 } },
  prepare({ pairer }) {
    if (!pairer) return undefined;
    const crowd = new Crowd(10_000);
    const findPairs = pairer(crowd);
    let frame = 0;
    findPairs(crowd.positions(frame));
    return () => {
      let [nanoseconds, pairs] = [0, 0];
      for (let i = 0; i < PAIR_FRAMES; i++) {
        const positions = crowd.positions(++frame);
        nanoseconds += nanosecondsOf(() => (pairs += findPairs(positions)));
      }
      return { nanoseconds: nanoseconds / PAIR_FRAMES, answer: { pairs } };
    };
  },
};

export const WORKLOADS = [moves, rays, pairs];
