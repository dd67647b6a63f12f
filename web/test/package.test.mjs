// The tarball, installed outside the checkout and used as a game would use it.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, resultOf, serve } from "./support/browser.mjs";
import { ROOT } from "./support/checked-in.mjs";
import { installGame } from "./support/game.mjs";

const EVERYTHING = { landed: 76, linesMeet: true, underSpawn: "Terrain" };

const { game, node, remove } = installGame();
const [server, browser] = await Promise.all([serve(game), launch()]);
after(async () => {
  await Promise.all([server.close(), browser.close()]);
  remove();
});

const script = (code) => node("--input-type=module", "--eval", code);

const tsc = join(ROOT, "web/node_modules/typescript/bin/tsc");

test("Node imports it, and loads a level from a path", () => {
  const printed = script(`import { everything } from "./everything.js";
    console.log(JSON.stringify(await everything("public/some levels/meadow.tmx")));`);
  assert.deepEqual(JSON.parse(printed), EVERYTHING);
});

test("the async entry says when it has not been started, and then starts", () => {
  const printed = script(`import * as snug2d from "snug2d/async";
    import { drop } from "./drop.js";
    try { drop(snug2d); } catch (error) { console.log(error.message); }
    await snug2d.init("no such.wasm").catch((error) => console.log(error.message));
    await Promise.all([snug2d.init(), snug2d.init()]);
    console.log(drop(snug2d));`);
  assert.match(printed, /await init\(\).*\n.*no WebAssembly module at.*\n76\n/);
});

test("it has the licences of the crates and of the npm packages in it", () => {
  const notices = readFileSync(join(game, "node_modules/snug2d/dist/THIRD-PARTY-LICENSES"), "utf8");
  assert.match(notices, /^==== .*\bglam \d/m);
  assert.match(notices, /^==== robust-predicates \d.*\n\n.*public domain/m);
});

test("a plain module script needs no bundler", async () => {
  assert.deepEqual(await resultOf(browser, `${server.url}plain.html`), EVERYTHING);
});

test("a Worker imports it, and takes a shape from the page", async () => {
  assert.deepEqual(await resultOf(browser, `${server.url}worker.html`), [76, 9]);
});

test("the examples in the docs pass strict tsc, and run", () => {
  const examples = ["docs/web.md", "docs/terrain.md", "docs/migrating.md", "web/README.md"].flatMap((page) => [
    ...readFileSync(join(ROOT, page), "utf8").matchAll(/^```ts\n(.*?)^```/gms),
  ]);
  assert.ok(examples.length > 5);
  cpSync(join(ROOT, "examples/levels"), join(game, "levels"), { recursive: true });
  const files = examples.map(([, code], index) => {
    // An example that prints says what, in a comment.
    writeFileSync(join(game, `example${index}.ts`), code);
    return {
      name: `example${index}`,
      printed: [...code.matchAll(/console\.log\(.*\/\/ (.*\n)/g)].map(([, line]) => line),
    };
  });
  const options = ["--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022,dom,esnext.disposable"];
  assert.equal(node(tsc, ...options, ...files.map(({ name }) => `${name}.ts`)), "");
  for (const { name, printed } of files) assert.equal(node(`${name}.js`), printed.join(""), name);
});

test("a program for the first release still passes strict tsc, and runs", () => {
  assert.equal(node(tsc, "--project", "released"), "");
  assert.deepEqual(JSON.parse(node("released/first.js")), {
    shapes: ["polygon", "polyline"],
    pushed: [1, 0],
    moved: 3,
    walked: 2,
    classic: Array(2).fill([true, true, [0, 0]]),
    loaders: ["function", "function"],
  });
});
