// `node shrink.mjs IN OUT PACKED`: binaryen's optimiser, after cutting panics short, and then LZMA.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { compress } from "lzma1";

/** The standard library's ways into a panic, as the linker spells them. None of them returns. */
const PANIC = /\d(core9panicking|core4cell.*panic_|core.*_fail(ed)?$|alloc.*(handle_(alloc_)?error|capacity_overflow))/;

/**
 * Zeroes what only a panic reads: each `Location` (a path's address and length, a line and a column), and the paths.
 * @param {Buffer} file
 */
function withoutLocations(file) {
  const module = binaryen.readBinary(file);
  // @ts-expect-error Its declarations have an older name for this.
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
  const constants = Buffer.from(data);
  const inFile = file.subarray(file.indexOf(constants));
  for (let at = 0; at + 16 <= constants.length; at += 4) {
    const start = constants.readUInt32LE(at) - offset;
    const end = start + constants.readUInt32LE(at + 4);
    if (start >= 0 && /^[ -~]+\.rs$/.test(constants.toString("latin1", start, end)) && constants[end] === 0) {
      inFile.fill(0, at, at + 16).fill(0, start, end);
    }
  }
  return file;
}

const [input, output, packed] = process.argv.slice(2);
const module = binaryen.readBinary(withoutLocations(readFileSync(input)));
// A panic's message goes nowhere in WebAssembly, and ends in a trap. Trapping at once spares the code that makes it.
for (let index = 0; index < module.getNumFunctions(); index++) {
  const func = module.getFunctionByIndex(index);
  const { name, body } = binaryen.getFunctionInfo(func);
  // @ts-expect-error Its declarations have `Function` on the module, where it is not.
  if (body && PANIC.test(name)) binaryen.Function.setBody(func, module.unreachable());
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
// By name, like functions lie together and pack better.
module.runPasses(["strip-debug", "strip-producers", "strip-target-features", "reorder-functions-by-name"]);
if (!module.validate()) throw new Error(`${input} is not valid after optimising`);
const bytes = module.emitBinary();
writeFileSync(output, bytes);
writeFileSync(packed, compress(bytes, 5));
