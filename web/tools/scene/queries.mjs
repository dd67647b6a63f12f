// The steps that only ask.

import { pair } from "snug2d";
import { Collision, detectCollisions } from "snug2d/classic";
import { cellOf, hit, ids, overlap, part, placed, refuse, shapeIfAny, vec, xy } from "./values.mjs";

/** @import { Keys, Steps } from "./player.mjs" */

/** @param {number[]} ends */
const line = ([x1, y1, x2, y2]) => ({ from: { x: x1, y: y1 }, to: { x: x2, y: y2 } });

/** @param {number[]} rect */
const sides = ([x, y, width, height]) => ({ left: x, right: x + width, bottom: y, top: y + height });

/** @type {Steps} */
export const queries = {
  test(player, step) {
    const [a, b] = [player.body(step.test[0]), player.body(step.test[1])];
    const [gap, contact] = [pair.distance(a, b), pair.contact(a, b)];
    return {
      intersects: pair.intersects(a, b),
      overlaps: pair.overlaps(a, b),
      distance: gap && gap.distance,
      depth: 0,
      normal: gap && xy(gap.normal),
      points: gap ? [xy(gap.onA), xy(gap.onB)] : [],
      ...(contact && overlap(contact)),
    };
  },

  ray(player, step) {
    const [{ world }, from, by, filter] = [player, vec(step.ray), vec(step.by), player.filter(step)];
    if (step.hits === "all") return { hits: world.rayAll(from, by, filter).map(hit) };
    return { hit: step.hits === "any" ? world.rayAny(from, by, filter) : hit(world.ray(from, by, filter)) };
  },

  cast(player, step) {
    const [{ world }, body, by] = [player, player.body(step.cast), vec(step.by)];
    const { hits = "first", turn } = step;
    const { mask, sensors, ignore = [] } = player.filter(step);
    const filter = { mask: mask ?? body.mask, sensors, ignore: [...ignore, body] };
    if (turn !== undefined && hits !== "first") refuse("a cast that turns reports only its first hit");
    if (hits === "all") return { hits: world.castAll(body, by, filter).map(hit) };
    if (hits === "any") return { hit: world.castAny(body, by, filter) };
    const isPlain = (mask ?? sensors ?? turn ?? ignore[0]) === undefined;
    return { hit: hit(isPlain ? body.cast(by) : world.cast(body, by, { ...filter, turn })) };
  },

  ray_batch(player, step) {
    const rays = step.ray_batch.flatMap((/** @type {Keys} */ { ray, by }) => [...ray, ...by]);
    return { hits: player.world.rayBatch(rays, player.filter(step)).map(hit) };
  },

  cast_batch(player, step) {
    const by = step.cast_batch.flatMap((/** @type {Keys} */ { by }) => by);
    return { hits: player.world.castBatch(step.cast_batch.map(placed), by, player.filter(step)).map(hit) };
  },

  impact(player, step) {
    const [a, b] = [player.body(step.impact[0]), player.body(step.impact[1])];
    const impact = pair.timeOfImpact(a, vec(step.by[0]), b, vec(step.by[1]));
    return { hit: hit(impact && { ...impact, body: b }) };
  },

  query(player, { query, cells }) {
    const [{ world }, shape, filter] = [player, placed(query), player.filter(query)];
    return {
      bodies: ids(world.query(shape, filter)),
      cells: cells ? world.queryCells(shape, filter).map(part) : undefined,
    };
  },

  nearest(player, step) {
    const found = player.world.nearest(vec(step.nearest), {
      ...player.filter(step),
      count: step.count,
      within: step.within,
    });
    return { nearest: found.map((near) => ({ ...part(near), point: xy(near.point), distance: near.distance })) };
  },

  pairs({ world }, step) {
    if (!step.contacts) return { pairs: world.pairs().map(ids) };
    const found = world.pairContacts();
    return { pairs: found.map(({ a, b }) => ids([a, b])), contacts: found.map((one) => overlap(one.overlap)) };
  },

  events: ({ world }) => ({
    events: world.events().map(({ kind, actor, other, sensor, cell }) => ({
      kind,
      actor: actor.data,
      other: other.data,
      sensor,
      cell: cellOf(cell),
    })),
  }),

  fits(player, step) {
    const body = player.body(step.fits);
    const at = step.at ? vec(step.at) : body.position;
    return { fits: body.fits({ shape: shapeIfAny(step) ?? body.shape, ...at, angle: step.angle ?? body.angle }) };
  },

  sight: (player, step) => ({
    clear: player.world.lineOfSight(vec(step.sight[0]), vec(step.sight[1]), player.filter(step)),
  }),

  visibility(player, step) {
    const cone = step.cone && { facing: step.cone[0], width: step.cone[1] };
    const sight = { ...player.filter(step), range: step.range, cone };
    return { polygon: player.world.visibility(vec(step.visibility), sight).map(xy) };
  },

  where: (player, { where: id }) => ({ at: xy(player.body(id)), angle: player.body(id).angle }),

  hash: ({ world }) => ({ hash: world.stateHash().toString(16).padStart(16, "0") }),

  crossing(_, step) {
    const shared = pair.crossing(line(step.crossing[0]), line(step.crossing[1]));
    return {
      points: (shared === null ? [] : shared.kind === "point" ? [shared.at] : [shared.from, shared.to]).map(xy),
    };
  },

  line_line(_, step) {
    const [a, b] = [line(step.line_line[0]), line(step.line_line[1])].map(({ from, to }) => ({
      position: from,
      endPosition: to,
    }));
    return { hit: Collision.LineLine(a, b) };
  },

  detect: (_, step) => ({ by: detectCollisions(sides(step.detect), step.by, step.among.map(sides)) }),
};
