// The WebAssembly modules of the package, made from those that cargo built.

import { fork } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { Worker } from "node:worker_threads";
import { split, whole } from "./split.mjs";

const web = join(import.meta.dirname, "..");
/** The worker that shrinks a module, and then what it uses. */
const METHOD = ["shrink.mjs", "pack.mjs", "cut-short.mjs"].map((file) => join(import.meta.dirname, file));

/** The exports of crates/snug2d-wasm that each extra has, and those that only `snug2d` has. docs/web.md lists both. */
const EXTRAS = { serialize: /^world_(de)?serialize$/, crowd: /^crowd_/, paths: /^paths_/, terrain: /^terrain_/ };
const NOT_LITE =
  /^(pair_|draw_|\w+_batch$|shape_(scaled|part_at)$|query_(nearest|visibility)$|world_(clone|snapshot|restore|state_hash|pair_contacts|separate)$)/;

/** @param {string} script @param {string[]} args */
export async function node(script, ...args) {
  const [status] = await once(fork(script, args, { cwd: web }), "exit");
  if (status !== 0) throw new Error(`${script} failed`);
}

/**
 * Shrinking is slow, so it is done only when the module or the method has changed.
 * @param {string} cache The file that keeps the result.
 * @param {{ part: import("./split.mjs").Part, unpacker: Buffer }} workerData
 * @returns {Promise<{ plain: Buffer, packed: Buffer, streamsSize: number }>}
 */
async function shrink(cache, workerData) {
  const method = METHOD.map((path) => fs.readFileSync(path, "utf8"));
  const hash = createHash("sha256")
    .update(serialize([workerData, method]))
    .digest("hex");
  let kept = fs.existsSync(cache) ? deserialize(fs.readFileSync(cache)) : undefined;
  if (kept?.hash !== hash) {
    const [shrunk] = await once(new Worker(METHOD[0], { workerData }), "message");
    fs.writeFileSync(cache, serialize((kept = { ...shrunk, hash })));
  }
  return { plain: Buffer.from(kept.plain), packed: Buffer.from(kept.packed), streamsSize: kept.streamsSize };
}

/**
 * Each module by its name, as `plain` bytes and `packed`.
 * @param {string} folder The one that cargo built in.
 */
export async function makeModules(folder) {
  /** @param {string} crate */
  const built = (crate) => fs.readFileSync(join(folder, `${crate}.wasm`));
  /** @param {string} name */
  const main = (name) => Object.values(EXTRAS).every((extra) => !extra.test(name));
  const extras = Object.entries(EXTRAS).map(([part, pattern]) => [part, pattern.test.bind(pattern)]);
  const unpacker = built("snug2d_unpack_wasm");
  const parts = {
    ...split(
      built("snug2d_wasm"),
      { lite: (name) => main(name) && !NOT_LITE.test(name), main },
      Object.fromEntries(extras),
    ),
    levels: whole(built("snug2d_levels_wasm")),
    unpack: whole(unpacker, (name) => name !== "split"),
  };
  const shrunk = Object.entries(parts).map(async ([name, part]) => [
    name,
    await shrink(join(folder, `${name}.shrunk`), { part, unpacker }),
  ]);
  return Object.fromEntries(await Promise.all(shrunk));
}
