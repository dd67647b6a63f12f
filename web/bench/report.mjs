import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";

/**
 * @typedef {object} Result One line of `--json`.
 * @property {string} workload
 * @property {"ns" | "bytes"} unit
 * @property {number} snug2d
 * @property {Record<string, number>} peers The best of each library's variants.
 * @property {number | null} floor
 * @property {number | null} ratio
 * @property {Record<string, { value: number }>} sides
 * @property {{ ratio?: number, at_most?: number }} target
 * @property {boolean | null} met
 * @property {boolean} answers_agree
 */

const START = "<!-- web results: written by `cargo xtask bench --web --report` -->";
const END = "<!-- end of web results -->";

/** @param {number} value @param {Result["unit"]} unit */
function quantity(value, unit) {
  if (unit === "bytes") return `${(value / 1000).toFixed(value < 1e5 ? 1 : 0)} kB`;
  const [scale, name] = value < 1e3 ? [1, "ns"] : value < 1e6 ? [1e3, "µs"] : [1e6, "ms"];
  return `${Number((value / scale).toPrecision(3))} ${name}`;
}

/** @param {Result} result */
function row({ workload, unit, snug2d, peers, floor, ratio, sides, target, met }) {
  const list = (/** @type {[string, number][]} */ values) =>
    values.map(([name, value]) => `${name} ${quantity(value, unit)}`).join(", ");
  const others = Object.entries(sides).filter(([name]) => /^snug2d./.test(name));
  return [
    `\`${workload}\``,
    quantity(snug2d, unit),
    list(others.map(([name, { value }]) => [name.replace("snug2d, ", ""), value])),
    list(Object.entries(peers).sort((a, b) => a[1] - b[1])),
    floor === null ? "" : quantity(floor, unit),
    ratio === null ? "" : `${ratio.toFixed(1)}×`,
    (target.at_most ? `at most ${quantity(target.at_most, unit)}` : `${target.ratio}×`) +
      (met === false ? ", missed" : ""),
  ];
}

/** In Markdown, padded to be read in a terminal too. @param {Result[]} results */
export function table(results) {
  const headings = ["Workload", "snug2d", "Other ways", "Peers", "Floor", "Ratio", "Target"];
  const rows = [headings, headings.map(() => "---"), ...results.map(row)];
  const widths = headings.map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  return rows.map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`).join("\n");
}

/** @param {Result[]} results */
export function writeReport(results) {
  const page = new URL("../../docs/performance.md", import.meta.url);
  const text = readFileSync(page, "utf8");
  const [start, end] = [text.indexOf(START), text.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`docs/performance.md lacks ${START} or ${END}`);
  const machine = `${cpus()[0].model.trim()}, ${availableParallelism()} cores, with Node ${process.versions.node}`;
  writeFileSync(
    page,
    `${text.slice(0, start)}${START}\n\nMeasured on ${machine}.\n\n${table(results)}\n\n${text.slice(end)}`,
  );
}
