// Cuts one module into parts that share a memory and a table, so that a world made by one can be used by all.
//
// A base has all that its exports need, and runs alone. An extra runs on any base: it imports what the smallest base has,
// and brings the rest. Nothing is moved, so addresses and places in the table are the same in all. What no export needs
// is left for binaryen to drop.

import { allocatorHelpers, entriesOf, inlineHints } from "./cut-short.mjs";
import { linkGraph, PANIC, reachable } from "./link-graph.mjs";
import { constant, fileOf, joined, list, name, number, Reader, SECTION, sized, withId } from "./wasm-file.mjs";

/** @typedef {import("./link-graph.mjs").Item} Item */

/**
 * @typedef {object} Part
 * @property {Buffer} file
 * @property {string[]} exports Those that it keeps.
 * @property {string[]} [missing] Exports that only report that they are not there.
 * @property {number[]} [lends] The functions that extras import from it.
 * @property {number[]} [borrows] The functions that it imports from a base.
 * @property {number[]} [inlined] The functions that must not be left.
 * @property {{ entries: number[], top: number }} [stack] The functions that reset the stack, and to where.
 */

const STACK_POINTER = "__stack_pointer";
const FUNCTION_NAMES = 1;
const KIND = { table: 1, memory: 2, global: 3 };
const [FUNCTION_REFERENCE, I32, MUTABLE, NO_MAXIMUM] = [0x70, 0x7f, 1, 0];

/**
 * A module that is not cut, without what only the linker and panics need.
 * @param {Uint8Array} file
 * @param {(name: string) => boolean} has Which exports it keeps.
 * @returns {Part}
 */
export function whole(file, has = () => true) {
  const graph = linkGraph(file);
  const { exports, items } = select(graph, has);
  const data = segmentsSection([constantsOf(graph, items), ...graph.segments.slice(1)]);
  return { file: rebuilt(graph, { [SECTION.data]: data }), exports: [...exports, "memory"] };
}

/**
 * @param {Uint8Array} file Linked with `--emit-relocs`.
 * @param {Record<string, (name: string) => boolean>} bases Which exports each has, from the smallest base to the largest.
 * @param {Record<string, (name: string) => boolean>} extras
 */
export function split(file, bases, extras) {
  const graph = linkGraph(file);
  const tests = Object.values(bases);
  const [smallest, largest] = [tests[0], tests[tests.length - 1]].map((has) => select(graph, has));
  const [top] = globalsOf(graph).map(({ value }) => value);
  const inlined = allocatorHelpers(graph.functions).map(({ index }) => index);
  if (inlined.length === 0) throw new Error("the allocator's helpers were not found");
  /** @param {string[]} exports */
  const safeguards = (exports) => ({ inlined, stack: { entries: entriesOf(graph, exports), top } });
  /** @type {Record<string, Part>} */
  const parts = {};
  for (const [part, has] of Object.entries(extras)) {
    const { exports, items } = select(graph, has);
    const own = [...items].filter((one) => !smallest.items.has(one));
    const needed = new Set(own.flatMap(({ needs }) => [...needs]));
    const borrowed = graph.functions.filter((one) => needed.has(one) && smallest.items.has(one));
    const borrows = borrowed.filter((one) => !PANIC.test(one.name)).map(({ index }) => index);
    parts[part] = { file: extra(graph, own), exports, borrows, ...safeguards(exports) };
  }
  const lends = [...new Set(Object.values(parts).flatMap(({ borrows = [] }) => borrows))];
  for (const [part, has] of Object.entries(bases)) {
    const { exports, items } = select(graph, has);
    const missing = largest.exports.filter((name) => !has(name));
    const kept = [...exports, "memory", STACK_POINTER];
    parts[part] = { file: base(graph, items), exports: kept, missing, lends, ...safeguards(exports) };
  }
  return parts;
}

/** @typedef {ReturnType<typeof linkGraph>} Graph */

/** @param {Graph} graph @param {number} id */
const sectionOf = (graph, id) => new Reader(withId(graph.sections, id));

/** The stack pointer is the first. @param {Graph} graph */
function globalsOf(graph) {
  const globals = sectionOf(graph, SECTION.global);
  return globals.list(() => ({ type: [globals.byte(), globals.byte()], value: globals.constant() }));
}

/** The exports that pass a test, and all that they need. @param {Graph} graph @param {(name: string) => boolean} has */
function select(graph, has) {
  const kept = new Map([...graph.exports].filter(([name]) => has(name)));
  return { exports: [...kept.keys()], items: reachable([...kept.values()]) };
}

/** The first segment has the constants, and the others have variables. @param {Graph} graph @param {Item} one */
const isConstant = (graph, one) => one.address < graph.segments[0].address + graph.segments[0].bytes.length;

/** One segment, with zeroes for what is not needed. @param {Graph} graph @param {Set<Item>} items */
function constantsOf(graph, items) {
  const [{ address, bytes: all }] = graph.segments;
  const bytes = Buffer.alloc(all.length);
  for (const one of items) if (isConstant(graph, one)) bytes.set(bytesOf(graph, one), one.address - address);
  return { address, bytes };
}

/** A base may start after another, so it must not set the variables: link.ts does that once. @param {Graph} graph @param {Set<Item>} items */
function base(graph, items) {
  // A place that it does not need repeats the one before, which packs best.
  let [last] = graph.slots.filter((slot) => items.has(slot));
  const indexes = graph.slots.map((slot) => (last = items.has(slot) ? slot : last).index);
  const variables = graph.segments.slice(1);
  const [{ address }, { address: lastAddress, bytes: lastBytes }] = [variables[0], variables[variables.length - 1]];
  const start = Buffer.alloc(lastAddress + lastBytes.length - address);
  variables.forEach((segment) => start.set(segment.bytes, segment.address - address));
  const layout = [name("layout"), new Uint8Array(Uint32Array.of(graph.pages, graph.tableSize, address).buffer), start];
  const file = sharing(graph, [{ slot: graph.slots[0].slot, indexes }], [constantsOf(graph, items)], false);
  return joined([file, SECTION.custom, sized(layout)]);
}

/** It must overwrite nothing of a base's. @param {Graph} graph @param {Item[]} own */
function extra(graph, own) {
  /** @type {Parameters<typeof sharing>[1]} */
  const runs = [];
  for (const { slot, index } of graph.slots.filter((one) => own.includes(one))) {
    const last = runs.at(-1);
    if (last && last.slot + last.indexes.length === slot) last.indexes.push(index);
    else runs.push({ slot, indexes: [index] });
  }
  /** @type {Parameters<typeof sharing>[2]} */
  const segments = [];
  for (const one of own.filter((one) => isConstant(graph, one)).sort((a, b) => a.address - b.address)) {
    const [last, bytes] = [segments.at(-1), bytesOf(graph, one)];
    if (last && last.address + last.bytes.length === one.address) last.bytes = Buffer.concat([last.bytes, bytes]);
    else segments.push({ address: one.address, bytes });
  }
  return sharing(graph, runs, segments, true);
}

/** Zeroes for what only a panic reads: the path of a source file, and a place in one. @param {Graph} graph @param {Item} one */
function bytesOf(graph, one) {
  /** @param {Item} some */
  const raw = ({ start, end }) => Buffer.from(sectionOf(graph, SECTION.data).bytes.subarray(start, end));
  /** @param {Item} some */
  const isPath = (some) => /^[ -~]+\.rs\0$/.test(raw(some).toString("latin1"));
  return isPath(one) || [...one.needs].some(isPath) ? raw(one).fill(0) : raw(one);
}

/**
 * The module with its memory and table imported, and with these contents for them.
 * @param {Graph} graph
 * @param {{ slot: number, indexes: number[] }[]} runs
 * @param {{ address: number, bytes: Uint8Array }[]} segments
 * @param {boolean} importsStack
 */
function sharing(graph, runs, segments, importsStack) {
  const imports = sectionOf(graph, SECTION.import);
  const shared = [
    [name("memory"), KIND.memory, NO_MAXIMUM, number(graph.pages)],
    [name("table"), KIND.table, FUNCTION_REFERENCE, NO_MAXIMUM, number(graph.tableSize)],
    ...(importsStack ? [[name(STACK_POINTER), KIND.global, I32, MUTABLE]] : []),
  ].map((entry) => [name("base"), entry]);
  // The stack pointer is the first global, so importing it changes no index.
  const globals = globalsOf(graph).slice(importsStack ? 1 : 0);
  return rebuilt(graph, {
    [SECTION.import]: [number(imports.number() + shared.length), imports.bytes.subarray(imports.at), shared],
    [SECTION.table]: list([]),
    [SECTION.memory]: list([]),
    [SECTION.global]: list(globals.map(({ type, value }) => [type, constant(value)])),
    [SECTION.element]: list(runs.map(({ slot, indexes }) => [0, constant(slot), list(indexes.map(number))])),
    [SECTION.data]: segmentsSection(segments),
  });
}

/** @param {{ address: number, bytes: Uint8Array }[]} segments */
const segmentsSection = (segments) => list(segments.map(({ address, bytes }) => [0, constant(address), sized(bytes)]));

/** @param {Graph} graph @param {Record<number, import("./wasm-file.mjs").Bytes>} replaced Sections, by their ids. */
function rebuilt(graph, replaced) {
  const kept = graph.sections.flatMap(({ id, bytes }) => {
    if (id !== SECTION.custom) return id === SECTION.dataCount ? [] : [{ id, bytes: replaced[id] ?? bytes }];
    const custom = new Reader(bytes);
    const title = custom.name();
    if (title !== "name") return title === "target_features" ? [{ id, bytes }] : [];
    return [{ id, bytes: [name(title), FUNCTION_NAMES, sized(withId(custom.sections(), FUNCTION_NAMES))] }];
  });
  return fileOf([{ id: SECTION.custom, bytes: inlineHints(allocatorHelpers(graph.functions)) }, ...kept]);
}
