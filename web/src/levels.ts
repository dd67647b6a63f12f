// The entry `snug2d/levels`: Tiled and LDtk. crates/snug2d-levels-wasm is its other half.

import inlined from "packed:levels";
import type { LevelsExports, LevelsHost } from "./boundary/abi.js";
import { compile } from "./boundary/compile.js";
import { Snug2dError } from "./error.js";
import { fetchBytes, resolveUrl } from "./fetch-bytes.js";
import { Level } from "./level.js";
import type { Shape } from "./shape/types.js";

export * from "./level.js";

/**
 * What collides, and which part of a project to load. A selector is `layer:NAME`, `layer:NAME=1,3`, `property:NAME`,
 * `property:NAME=VALUE`, `class:NAME` or `shapes`. With no `solid`, the common conventions are tried.
 */
export interface LevelOptions {
  /** Selectors for what blocks from every side. */
  solid?: readonly string[];
  /** Selectors for what blocks only from above. They win over `solid`. */
  oneWay?: readonly string[];
  /** Selectors for what is reported but never blocks. They win over both. */
  sensor?: readonly string[];
  /** One LDtk level, placed at (0, 0), or one LDtk world. */
  name?: string;
  /** Collision shapes for tiles, in the tile's pixels. `tileset` is a tileset's name or an IntGrid layer's. */
  tileShapes?: readonly { tileset: string; id: number; shape: Shape }[];
}

/** Why a level did not load. The message is `file: place: cause`. */
export class LevelError extends Snug2dError {
  override name = "LevelError";
  /** The file at fault. For a missing tileset, template or level, that is the file that names it. */
  readonly file: string = "";
  /** The paths that could not be found. */
  readonly missingFiles: string[] = [];
  /** The selectors that the level offers, when no convention fits or a selector matches nothing. */
  readonly selectors: string[] = [];
}

type Answer = { Ok: Parameters<typeof Level._from>[0] } | { Err: { message: string } };

let module: WebAssembly.Module | undefined;

/**
 * Loads a level from bytes that you have.
 *
 * @param read Gives a file's content, or undefined if there is none. It is asked for `path`, and then for each file
 * that the level names, joined to the folder of the file that names it, with forward slashes and with `..` folded.
 */
export function readLevel(
  path: string,
  read: (path: string) => Uint8Array | ArrayBuffer | string | undefined,
  options: LevelOptions = {},
): Level {
  const encoder = new TextEncoder();
  let pending = encoder.encode(JSON.stringify([path, options]));
  let answer!: Answer;
  const view = (at: number, size: number) => new Uint8Array(memory.buffer, at >>> 0, size);
  const text = (at: number, size: number) => new TextDecoder().decode(view(at, size));
  const host = {
    open(at, size) {
      const content = read(text(at, size)) ?? null;
      if (content === null) return -1;
      if (content instanceof Promise) throw new LevelError("`read` must not be async: use loadLevel for URLs");
      pending = typeof content === "string" ? encoder.encode(content) : new Uint8Array(content);
      return pending.length;
    },
    copy: (at, size) => view(at, size).set(pending),
    answer(at, size) {
      answer = JSON.parse(text(at, size)) as Answer;
    },
  } satisfies LevelsHost;
  const instance = new WebAssembly.Instance((module ??= compile(inlined)), { host });
  const { memory, load } = instance.exports as unknown as LevelsExports;
  load(pending.length);
  if ("Err" in answer) throw Object.assign(new LevelError(answer.Err.message), answer.Err);
  return Level._from(answer.Ok);
}

/** Fetches a level, with the tilesets, templates and levels that it names. In Node, a path will do too. */
export async function loadLevel(url: string | URL, options?: LevelOptions): Promise<Level> {
  const first = resolveUrl(url);
  // A `blob:` or `data:` URL has no folder, and so no neighbours.
  const hasFolder = first.pathname.startsWith("/");
  const path = hasFolder ? decodeURIComponent(first.pathname) : "level";
  const files = new Map([[path, await fetchBytes(first)]]);
  for (;;) {
    try {
      return readLevel(path, (name) => files.get(name), options);
    } catch (error) {
      const wanted = error instanceof LevelError ? error.missingFiles.filter((name) => !files.has(name)) : [];
      if (wanted.length === 0 || !hasFolder) throw error;
      await Promise.all(wanted.map(async (name) => files.set(name, await fetchBytes(beside(first, name)))));
    }
  }
}

/** Only the path is replaced, so a level cannot send a request to another host. */
function beside(level: URL, path: string): URL {
  const url = new URL(level);
  url.pathname = path.split("/").map(encodeURIComponent).join("/");
  url.search = "";
  return url;
}
