// JSON to the letter as `snug2d run` writes it, so that the two outputs can be compared with `diff`.

/** @param {number} number */
function formatNumber(number) {
  const size = Math.abs(number);
  if (size === 0) return Object.is(number, -0) ? "-0.0" : "0.0";
  if (size < 1e-5 || size >= 1e16) return number.toExponential();
  return Number.isInteger(number) ? `${number}.0` : `${number}`;
}

/**
 * A number is written as a float, a bigint as a whole number, and a `Map` as an object.
 * @param {unknown} value
 * @returns {string}
 */
export function format(value) {
  if (typeof value === "number") return formatNumber(value);
  if (typeof value === "bigint") return `${value}`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(format).join()}]`;
  const entries = (value instanceof Map ? [...value] : Object.entries(value)).filter(([, item]) => item !== undefined);
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}:${format(item)}`).join()}}`;
}
