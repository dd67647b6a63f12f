// `node web/tools/run-scene.mjs FILE` plays a scene through the package, and prints what `snug2d run FILE` prints.

import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { Player } from "./scene/player.mjs";
import { parseScene } from "./scene/read.mjs";

/** @param {string} file @param {import("./scene/player.mjs").Keys} level */
async function openLevel(file, { file: path, solid, one_way, sensor, name }) {
  const { readLevel } = await import("snug2d/levels");
  const read = (/** @type {string} */ path) => (existsSync(path) ? readFileSync(path) : undefined);
  return readLevel(isAbsolute(path) ? path : join(dirname(file), path), read, { solid, oneWay: one_way, sensor, name });
}

/** @param {string} file */
async function open(file) {
  try {
    const { scene, lineOfStep } = parseScene(readFileSync(file === "-" ? 0 : file));
    return { scene, lineOfStep, player: new Player(scene, scene.level && (await openLevel(file, scene.level))) };
  } catch (error) {
    console.error(`run-scene: ${file}: ${error instanceof Error ? error.message : error}`);
    process.exit(2);
  }
}

/** @param {string} text */
function print(text) {
  // A reader that has left has all that it wanted.
  return new Promise((resolve) => process.stdout.write(text, (error) => (error ? process.exit() : resolve(undefined))));
}

if (process.argv.length !== 3 || process.argv[2].startsWith("--")) {
  console.error("usage: node web/tools/run-scene.mjs SCENE.json   (or - for standard input)");
  process.exit(2);
}
const { scene, lineOfStep, player } = await open(process.argv[2]);
let text = "";
for (const line of player.lines(scene.steps, lineOfStep)) {
  text += line;
  if (text.length < 1 << 16) continue;
  await print(text);
  text = "";
}
await print(text);
process.exitCode = player.refused ? 1 : 0;
