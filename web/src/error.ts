/** Thrown for bad input. The message names the cause, and nothing has changed. */
export class Snug2dError extends Error {
  override name = "Snug2dError";
}

/** @internal */
export function refuse(why: string): never {
  throw new Snug2dError(why);
}

/** @internal */
export function whole(value: number, name: string, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const given = typeof value === "string" ? "a string" : String(value);
  return refuse(`${name} must be a whole number from ${least} to ${most}, not ${given}`);
}

/** @internal A layer or mask. Negative numbers count, since `~` and `1 << 31` make them. */
export function bits(value: number, name: string): number {
  return whole(value, name, -(2 ** 31), 2 ** 32 - 1) >>> 0;
}

/** @internal A column or row. */
export function cellIndex(value: number): number {
  return whole(value, "a column or row", -(2 ** 31), 2 ** 31 - 1);
}
