import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");

/** Holds a file of the repository to `text`, or rewrites it when UPDATE is set. */
export function assertCheckedIn(path, text) {
  if (process.env.UPDATE) writeFileSync(join(ROOT, path), text);
  try {
    assert.equal(text, readFileSync(join(ROOT, path), "utf8"));
  } catch (error) {
    const advice = `${path} differs. If that is meant, run UPDATE=1 node ${relative(ROOT, process.argv[1])}`;
    throw new Error(`${advice}\n${error.message}`, { cause: error });
  }
}
