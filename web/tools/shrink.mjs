// `node shrink.mjs IN OUT PACKED`: binaryen's optimiser, after cutting panics short, and then LZMA.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { compress } from "lzma1";

/** The standard library's ways into a panic, as the linker spells them. None of them returns. */
const PANIC = /\d(core9panicking|core4cell.*panic_|core.*_fail(ed)?$|alloc.*(handle_(alloc_)?error|capacity_overflow))/;

const [input, output, packed] = process.argv.slice(2);
const module = binaryen.readBinary(readFileSync(input));
// A panic's message goes nowhere in WebAssembly, and ends in a trap. Trapping at once spares the code that makes it.
for (let index = 0; index < module.getNumFunctions(); index++) {
  const func = module.getFunctionByIndex(index);
  const { name, body } = binaryen.getFunctionInfo(func);
  // @ts-expect-error Its declarations have `Function` on the module, where it is not.
  if (body && PANIC.test(name)) binaryen.Function.setBody(func, module.unreachable());
}
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(1);
module.optimize();
module.runPasses(["strip-debug", "strip-producers", "strip-target-features", "reorder-functions"]);
if (!module.validate()) throw new Error(`${input} is not valid after optimising`);
const bytes = module.emitBinary();
writeFileSync(output, bytes);
writeFileSync(packed, compress(bytes, 4));
