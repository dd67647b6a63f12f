import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { launch, serve } from "../../test/support/browser.mjs";
import { openGame } from "./player.mjs";

test("the canvas example breaks bricks, and loses a missed ball", async (t) => {
  const outDir = mkdtempSync(join(tmpdir(), "snug2d-canvas-"));
  await build({
    root: fileURLToPath(new URL("../../../examples/canvas", import.meta.url)),
    logLevel: "error",
    build: { outDir },
  });
  const [browser, site] = await Promise.all([launch(), serve(outDir)]);
  const { page, play } = await openGame(t, browser, site.url);
  t.after(async () => {
    await Promise.all([browser.close(), site.close()]);
    rmSync(outDir, { recursive: true });
  });

  await play(0.1);
  assert.equal(await page.textContent("p"), "Bricks: 36. Balls: 3. Click to serve.");
  await page.mouse.click(500, 400);
  await page.mouse.move(0, 400);
  await play(12, 20);
  const [bricks, balls] = (await page.textContent("p")).match(/\d+/g).map(Number);
  assert.ok(bricks < 36);
  assert.equal(balls, 2);
});
