import RAPIER from "@dimforge/rapier2d-compat";
import { CELL, HALF, PIXELS_PER_METRE as METRE, SIDE, touchOf } from "../scene.mjs";

/** @import { Level, Side } from "../scene.mjs" */

await RAPIER.init();

/** @param {Level} level */
const rectangles = (level) =>
  level.rectangles().map(({ x, y, width, height }) => {
    const box = RAPIER.ColliderDesc.cuboid(width / 2 / METRE, height / 2 / METRE);
    return box.setTranslation((x + width / 2) / METRE, (y + height / 2) / METRE);
  });

/** @param {Level} level */
function voxels({ cells }) {
  const solid = Array.from(cells).flatMap((cell, i) => (cell ? [i % SIDE, Math.floor(i / SIDE)] : []));
  return [RAPIER.ColliderDesc.voxels(Int32Array.from(solid), { x: CELL / METRE, y: CELL / METRE })];
}

/** @param {RAPIER.ColliderDesc[]} solids */
function worldOf(solids) {
  const world = new RAPIER.World({ x: 0, y: 0 });
  for (const solid of solids) world.createCollider(solid);
  // Builds the index.
  world.step();
  return world;
}

/** @param {string} variant @param {(level: Level) => RAPIER.ColliderDesc[]} solids @returns {Side} */
const inLevel = (variant, solids) => ({
  library: "rapier",
  variant,

  movers(level, centres) {
    const world = worldOf(solids(level));
    // One collider serves every mover, and is added after the index was built, so the movers cost the index nothing.
    const box = world.createCollider(RAPIER.ColliderDesc.cuboid(HALF.x / METRE, HALF.y / METRE));
    const controller = world.createCharacterController(0.01);
    controller.setUp({ x: 0, y: -1 });
    controller.disableSnapToGround();
    const collision = new RAPIER.CharacterCollision();
    return {
      moveAll(by, touches) {
        for (let i = 0; i < touches.length; i++) {
          box.setTranslation({ x: centres[2 * i] / METRE, y: centres[2 * i + 1] / METRE });
          controller.computeColliderMovement(box, { x: by[2 * i] / METRE, y: by[2 * i + 1] / METRE });
          const { x, y } = controller.computedMovement();
          centres[2 * i] += x * METRE;
          centres[2 * i + 1] += y * METRE;
          touches[i] = 0;
          for (let k = controller.numComputedCollisions() - 1; k >= 0; k--) {
            controller.computedCollision(k, collision);
            touches[i] |= touchOf(collision.normal1.y);
          }
        }
      },
      centres: () => centres,
    };
  },

  caster(level) {
    const world = worldOf(solids(level));
    const ray = new RAPIER.Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
    return (rays, hits) => {
      for (let i = 0; 4 * i < rays.length; i++) {
        ray.origin = { x: rays[4 * i] / METRE, y: rays[4 * i + 1] / METRE };
        ray.dir = { x: rays[4 * i + 2] / METRE, y: rays[4 * i + 3] / METRE };
        const hit = world.castRayAndGetNormal(ray, 1, true);
        hits[2 * i] = hit ? hit.timeOfImpact : 1;
        hits[2 * i + 1] = hit ? hit.normal.y : 0;
      }
    };
  },
});

/** @param {string} variant @param {boolean} withBodies @returns {Side} */
const inCrowd = (variant, withBodies) => ({
  library: "rapier",
  variant,

  // Sensors, whose pairs are counted from their events: cheaper than listing them.
  pairer({ radii, starts }) {
    const world = new RAPIER.World({ x: 0, y: 0 });
    const events = new RAPIER.EventQueue(true);
    const movers = Array.from(radii, (radius, i) => {
      const [x, y] = [starts[2 * i] / METRE, starts[2 * i + 1] / METRE];
      const ball = RAPIER.ColliderDesc.ball(radius / METRE).setSensor(true);
      ball.setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL | RAPIER.ActiveCollisionTypes.FIXED_FIXED);
      ball.setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
      if (!withBodies) return world.createCollider(ball.setTranslation(x, y));
      const body = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicVelocityBased().setTranslation(x, y));
      world.createCollider(ball, body);
      return body;
    });
    let pairs = 0;
    return (positions) => {
      movers.forEach((mover, i) =>
        mover.setTranslation({ x: positions[2 * i] / METRE, y: positions[2 * i + 1] / METRE }, true),
      );
      world.step(events);
      events.drainCollisionEvents((_a, _b, started) => (pairs += started ? 1 : -1));
      return pairs;
    };
  },
});

export default [
  inLevel("rectangles", rectangles),
  inLevel("voxels", voxels),
  inCrowd("bodies", true),
  inCrowd("bare colliders", false),
];
