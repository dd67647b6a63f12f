/** @internal The bytes at a URL, or undefined if there is no such file. */
export async function fetchBytes(url: URL): Promise<Uint8Array<ArrayBuffer> | undefined> {
  // Node's `fetch` reads no files. Unlike an import, this way to `node:fs` does not trouble bundlers.
  const fs = url.protocol === "file:" ? globalThis.process?.getBuiltinModule?.("node:fs") : undefined;
  if (fs) return fs.existsSync(url) ? await fs.promises.readFile(url) : undefined;
  const response = await fetch(url);
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`${url.href}: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @internal Resolves a relative URL as `fetch` would, and in Node against the working folder. */
export function resolveUrl(url: string | URL): URL {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  if (base !== undefined || typeof url !== "string" || /^\w\w+:/.test(url)) return new URL(url, base);
  return globalThis.process.getBuiltinModule("node:url").pathToFileURL(url);
}
