import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/**
 * What a browser downloads for these files and all that they import, each gzipped at level 9.
 * @param {string[]} files Specifiers, resolved from here.
 */
export function gzippedSize(...files) {
  const urls = new Set(files.map((file) => import.meta.resolve(file)));
  let size = 0;
  for (const url of urls) {
    const bytes = readFileSync(new URL(url));
    size += gzipSync(bytes, { level: 9 }).length;
    for (const [, path] of `${bytes}`.matchAll(/(?:from|import)\s*"(\.\/[^"]+)"/g)) urls.add(new URL(path, url).href);
  }
  return size;
}
