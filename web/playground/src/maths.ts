import type { Vec } from "snug2d";

export const TURN = 2 * Math.PI;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Moves `value` towards `goal` by at most `step`. */
export function approach(value: number, goal: number, step: number): number {
  return value + clamp(goal - value, -step, step);
}

/** Closes in on `goal` at the same pace whatever the frame rate. */
export function ease(value: number, goal: number, rate: number, seconds: number): number {
  return goal + (value - goal) * Math.exp(-rate * seconds);
}

/** Goes smoothly from 0 to 1 and back, once in each period. */
export function swing(time: number, period: number): number {
  return (1 - Math.cos((TURN * time) / period)) / 2;
}

export function polar(angle: number, length: number): Vec {
  return { x: Math.cos(angle) * length, y: Math.sin(angle) * length };
}

/** `from`, moved by `by` so many times. */
export function along(from: Vec, by: Vec, times = 1): Vec {
  return { x: from.x + by.x * times, y: from.y + by.y * times };
}

export function distance(a: Vec, b: Vec): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
