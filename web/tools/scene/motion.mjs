// The steps that move bodies.

import { contact, distinct, ids, moved, places, refuse, vec, xy } from "./values.mjs";

/** @import { Body, Moved } from "snug2d" */
/** @import { Keys, Steps } from "./player.mjs" */

const MOST_ROUNDS = 1000;

/** @param {Moved<string>} result */
const slid = (result) => ({ ...moved(result), velocity: xy(result.velocity) });

/** @param {Keys} step */
const walkOptions = ({ max_slope, step, snap, nudge, drop, even_speed, top_down }) => ({
  maxSlope: max_slope === undefined ? undefined : max_slope * (Math.PI / 180),
  ...{ step, snap, nudge, dropThrough: drop, evenSpeed: even_speed, topDown: top_down },
});

/** @type {Steps} */
export const motion = {
  move(player, step) {
    const body = player.body(step.move);
    const chosen = new Map(Object.entries(step.responses ?? {}).map(([id, response]) => [player.body(id), response]));
    const choose = (/** @type {Body<string>} */ other) => chosen.get(other) ?? step.response ?? "slide";
    const options = { response: chosen.size > 0 ? choose : step.response };
    return slid(step.dry_run ? body.previewMove(vec(step.by), options) : body.moveBy(vec(step.by), options));
  },

  move_batch(player, step) {
    /** @type {Keys[]} */
    const moves = step.move_batch;
    const bodies = moves.map(({ move }) => player.body(move));
    const by = moves.flatMap(({ by }) => by);
    return { moves: player.world.moveBatch(bodies, by).map(slid) };
  },

  walk(player, step) {
    const [body, by, options] = [player.body(step.walk), vec(step.by), walkOptions(step)];
    const walked = step.dry_run ? body.previewWalk(by, options) : body.walk(by, options);
    const [ground, wall, ceiling] = [walked.ground, walked.wall, walked.ceiling].map(contact);
    return { ...moved(walked), grounded: walked.grounded, ground, wall, ceiling, velocity: xy(walked.clip(by)) };
  },

  ground(player, step) {
    const contacts = player.body(step.ground).ground(walkOptions(step));
    return { grounded: contacts.length > 0, bodies: distinct(contacts), contacts: contacts.map(contact) };
  },

  push(player, step) {
    const pushed = player.body(step.push).push(vec(step.by), { turn: step.turn });
    return { at: xy(pushed.at), moved: places(pushed.moved), crushed: ids(pushed.crushed) };
  },

  last_push: (player, step) => ({ by: xy(player.body(step.last_push).lastPush(vec(step.point))) }),

  separate({ world }, { separate: rounds }) {
    if (rounds > MOST_ROUNDS) refuse(`${rounds} rounds are more than the limit of ${MOST_ROUNDS}`);
    const before = world.bodies().map((body) => ({ body, from: body.position }));
    const overlapping = BigInt(world.separate(rounds));
    const shifted = before.filter(({ body, from }) => body.x !== from.x || body.y !== from.y);
    return { overlapping, moved: places(shifted.map(({ body }) => ({ body, at: body.position }))) };
  },
};
