// `Walked::clip`, operation for operation, since the module no longer has the result by the time that it is asked.
// The long scene of the tests holds the two to the same bits.

import type { Vec } from "../geometry.js";
import type { WalkedOf } from "./results.js";

const dot = (a: Vec, b: Vec): number => a.x * b.x + a.y * b.y;
const cross = (a: Vec, b: Vec): number => a.x * b.y - a.y * b.x;
const scaled = ({ x, y }: Vec, factor: number): Vec => ({ x: x * factor, y: y * factor });

function alongSurface(vector: Vec, normal: Vec): Vec {
  const tangent = { x: -normal.y, y: normal.x };
  return scaled(tangent, dot(tangent, vector));
}

function slideInAir(by: Vec, normal: Vec, up: Vec): Vec {
  const [slide, rise] = [alongSurface(by, normal), dot(up, by)];
  if (dot(normal, up) <= 0 || cross(up, by) * cross(up, normal) >= 0) return slide;
  return rise <= 0 ? alongSurface(scaled(up, rise), normal) : scaled(slide, rise / Math.max(dot(up, slide), rise));
}

export function clip({ _up: up, grounded, contacts, wall, ceiling }: WalkedOf<unknown>, velocity: Vec): Vec {
  const seenFromAbove = up.x === 0 && up.y === 0 ? contacts : [];
  for (const contact of [...seenFromAbove, wall, ceiling]) {
    if (contact === null || !(dot(velocity, contact.normal) < 0)) continue;
    const rise = dot(up, velocity);
    velocity = grounded && rise <= 0 ? scaled(up, rise) : slideInAir(velocity, contact.normal, up);
  }
  if (grounded && dot(up, velocity) < 0) velocity = alongSurface(velocity, up);
  return { x: velocity.x + 0, y: velocity.y + 0 };
}
