// The other half of crates/snug2d-unpack-wasm.

import unpacker from "inline:unpack";
import { refuse } from "../error.js";
import type { UnpackExports } from "./abi.js";

function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Unpacks and compiles an inlined module without waiting. */
export function compile({ size, base64 }: { size: number; base64: string }): WebAssembly.Module {
  const tool = new WebAssembly.Instance(new WebAssembly.Module(bytesOf(unpacker))).exports as unknown as UnpackExports;
  const packed = bytesOf(atob(base64));
  const input = tool.reserve(packed.length);
  new Uint8Array(tool.memory.buffer).set(packed, input);
  const output = tool.unpack(size) || refuse("the package's inlined WebAssembly is damaged");
  return new WebAssembly.Module(new Uint8Array(tool.memory.buffer, output, size));
}
