// Joins the parts that tools/split.mjs cuts the module into. Worlds live in the memory, which all of them share.

import { refuse } from "../error.js";
import type { MainExports } from "./abi.js";
import { imports, resetStack } from "./callback.js";
import { compile } from "./compile.js";
import { base, setRunning, wasm } from "./instance.js";

/** Which base is running. The main one takes over from the lite one, never the other way round. */
export let running: "lite" | "main" | undefined;

/** One for each extra that is in use. */
const relinks: (() => void)[] = [];

/** The imports of a base. The first one's section `layout` says what the shared memory and table start as. */
export function importsOf(module: WebAssembly.Module): WebAssembly.Imports {
  if (!base.memory) {
    const [layout] = WebAssembly.Module.customSections(module, "layout");
    if (!layout) refuse("that is not the snug2d.wasm of this version of snug2d");
    const [pages, slots, address] = new Uint32Array(layout, 0, 3);
    base.memory = new WebAssembly.Memory({ initial: pages });
    base.table = new WebAssembly.Table({ initial: slots, element: "anyfunc" });
    base.missing = () => refuse('this call is not in "snug2d/lite": import "snug2d" too, or in its place');
    base.reset_stack = resetStack;
    new Uint8Array(base.memory.buffer).set(new Uint8Array(layout, 12), address);
  }
  return { ...imports, base };
}

export function start(instance: WebAssembly.Instance, name: typeof running): void {
  running = name;
  setRunning(instance);
  // A new base has a stack pointer of its own, and has written over their constants and their places in the table.
  relinks.forEach((relink) => relink());
}

export function startInlined(inlined: Inlined, name: typeof running): void {
  if (running === "main") return;
  const module = compile(inlined);
  start(new WebAssembly.Instance(module, importsOf(module)), name);
}

/** Gives the exports of an extra, which is unpacked when they are first needed. */
export function extra(inlined: Inlined): () => MainExports {
  let instance: WebAssembly.Instance | undefined;
  return () => {
    if (!instance) {
      const module = compile(inlined);
      // Naming the memory gives the error for a base that has not started.
      const relink = () =>
        (instance = new WebAssembly.Instance(module, { ...imports, base: { ...base, ...wasm, memory: wasm.memory } }));
      instance = relink();
      relinks.push(relink);
    }
    return instance.exports as unknown as MainExports;
  };
}
