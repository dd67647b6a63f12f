// The entry `snug2d/async`: the module is a file of its own, which needs no unpacking and is compiled off the main thread.

import { imports } from "./boundary/callback.js";
import { start, started } from "./boundary/instance.js";
import { refuse } from "./error.js";
import { fetchBytes, resolveUrl } from "./fetch-bytes.js";

export * from "./api.js";

/**
 * Loads the WebAssembly module. Await it once before anything else is used.
 *
 * @param source Its URL, its bytes or its compiled form. By default, `snug2d.wasm` beside this script.
 */
export async function init(source?: string | URL | BufferSource | WebAssembly.Module): Promise<void> {
  if (started) return;
  source ??= new URL("./snug2d.wasm", import.meta.url);
  if (typeof source === "string" || source instanceof URL) {
    const url = resolveUrl(source);
    source = (await fetchBytes(url)) ?? refuse(`there is no WebAssembly module at ${url.href}`);
  }
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  start(await WebAssembly.instantiate(module, imports));
}
