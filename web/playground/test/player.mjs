import assert from "node:assert/strict";

/**
 * Opens a page whose animation frames run only when `play` asks, so that a test takes the same course on any machine.
 * Any error on the page fails the test.
 */
export async function openGame(t, browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 660 }, ...options });
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });

  await page.addInitScript(() => {
    let [waiting, now] = [[], 0];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.runFrames = (count, milliseconds) => {
      for (let frame = 0; frame < count; frame++) {
        now += milliseconds;
        // Resetting the canvas drops the last frame's drawing before it is rasterised, which is most of the cost.
        document.querySelector("canvas").getContext("2d").reset();
        const callbacks = waiting;
        waiting = [];
        for (const callback of callbacks) callback(now);
      }
    };
  });
  await page.goto(url);

  const play = (seconds, rate = 60) =>
    page.evaluate(([count, length]) => window.runFrames(count, length), [Math.ceil(seconds * rate), 1000 / rate]);
  const hold = async (key, seconds, rate) => {
    await page.keyboard.down(key);
    await play(seconds, rate);
    await page.keyboard.up(key);
  };
  return { page, play, hold };
}
