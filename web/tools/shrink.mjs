// Binaryen's optimiser, after cutting panics short, and then packing. It is a worker, so that modules can take a core each.

import { parentPort, workerData } from "node:worker_threads";
import binaryen from "binaryen";
import { resetStackOnEntry } from "./cut-short.mjs";
import { PANIC } from "./link-graph.mjs";
import { pack } from "./pack.mjs";

/** @type {import("./split.mjs").Part} */
const { file, exports, missing = [], lends = [], borrows = [], inlined = [], stack } = workerData.part;
const module = binaryen.readBinary(file);
const functions = Array.from({ length: module.getNumFunctions() }, (_, index) => module.getFunctionByIndex(index));
const infos = functions.map(binaryen.getFunctionInfo);
// A panic's message goes nowhere in WebAssembly, and ends in a trap. Trapping at once spares the code that makes it.
infos.forEach(({ name, body }, index) => {
  // @ts-expect-error Its declarations have `Function` on the module, where it is not.
  if (body && PANIC.test(name)) binaryen.Function.setBody(functions[index], module.unreachable());
});
if (stack) {
  const entries = stack.entries.map((index) => functions[index]);
  resetStackOnEntry(module, entries, stack.top);
}
for (let index = module.getNumExports() - 1; index >= 0; index--) {
  const { name } = binaryen.getExportInfo(module.getExportByIndex(index));
  if (!exports.includes(name)) module.removeExport(name);
}
if (missing.length > 0) module.addFunctionImport("missing", "base", "missing", binaryen.none, binaryen.none);
for (const name of missing) module.addFunctionExport("missing", name);
for (const index of lends) module.addFunctionExport(infos[index].name, `${index}`);
for (const index of borrows) {
  const { name, params, results } = infos[index];
  module.removeFunction(name);
  module.addFunctionImport(name, "base", `${index}`, params, results);
}
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(1);
binaryen.setGenerateStackIR(true);
binaryen.setOptimizeStackIR(true);
// What Rust left out of line packs better there.
binaryen.setOneCallerInlineMaxSize(20);
// Rust puts the stack first, so the lowest kilobyte is its far end. That lets sums fold into the offsets of loads.
binaryen.setLowMemoryUnused(true);
// The second run tidies what the first inlined.
module.optimize();
module.optimize();
const left = inlined.find((index) => module.getFunction(infos[index].name));
if (left !== undefined) throw new Error(`${infos[left].name} was not inlined`);
// By name, like functions lie together and pack better.
module.runPasses(["strip-debug", "strip-producers", "strip-target-features", "reorder-functions-by-name"]);
if (!module.validate()) throw new Error("a module is not valid after optimising");
const plain = module.emitBinary();
parentPort?.postMessage({ plain, ...pack(plain, workerData.unpacker) });
