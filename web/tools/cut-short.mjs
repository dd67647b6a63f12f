// The end of the engine's stack can stop a call at the start of any function, and nothing unwinds. These changes to a
// module, which Rust cannot express, keep it usable afterwards.

import binaryen from "binaryen";
import { list, name, number, sized } from "./wasm-file.mjs";

/** @typedef {import("./link-graph.mjs").Item} Item */

/** The one export that JavaScript calls under a running call that is not asking it anything. */
const NESTED = "world_drop";
const ALLOCATOR = /^_ZN4talc/;
/** A hint at offset 0 is about the whole function. */
const [WHOLE_FUNCTION, ALWAYS] = [0, 127];

/**
 * The allocator calls these with its lists half changed, so they must be inlined.
 * @param {Item[]} functions
 */
export function allocatorHelpers(functions) {
  const own = functions.filter((one) => ALLOCATOR.test(one.name));
  return own.filter((one) => own.some(({ needs }) => needs.has(one)));
}

/** The custom section that has binaryen inline them. @param {Item[]} functions */
export const inlineHints = (functions) => [
  name("binaryen.inline"),
  list(functions.map(({ index }) => [number(index), list([[WHOLE_FUNCTION, sized(ALWAYS)]])])),
];

/**
 * The functions in which a call from JavaScript begins.
 * @param {{ functions: Item[], slots: Item[], exports: Map<string, Item> }} graph
 * @param {string[]} exports
 */
export function entriesOf(graph, exports) {
  const entries = exports.filter((one) => one !== NESTED).flatMap((one) => graph.exports.get(one) ?? []);
  const called = entries.find((entry) => [...graph.functions, ...graph.slots].some(({ needs }) => needs.has(entry)));
  if (called) throw new Error(`the export ${called.name} is called from within the module too`);
  return [...new Set(entries)].map(({ index }) => index);
}

/**
 * A call that is cut short keeps its part of the module's stack. So each entry that finds the stack in use first lets
 * JavaScript reset it, which knows whether a call is still running.
 * @param {binaryen.Module} module
 * @param {binaryen.FunctionRef[]} entries
 * @param {number} top Where the stack pointer starts.
 */
export function resetStackOnEntry(module, entries, top) {
  const pointer = binaryen.getGlobalInfo(module.getGlobalByIndex(0)).name;
  module.addFunctionImport("reset_stack", "base", "reset_stack", binaryen.i32, binaryen.none);
  for (const entry of entries) {
    const { body, results } = binaryen.getFunctionInfo(entry);
    const isInUse = module.i32.ne(module.global.get(pointer, binaryen.i32), module.i32.const(top));
    const reset = module.if(isInUse, module.call("reset_stack", [module.i32.const(top)], binaryen.none));
    // @ts-expect-error Its declarations have `Function` on the module, where it is not.
    binaryen.Function.setBody(entry, module.block(null, [reset, body], results));
  }
}
