// node hadal.js FOLDER SCREENSHOT: plays Hadal's page in Chromium, from the title to a lost run.

import { setTimeout as sleep } from "node:timers/promises";

import * as page from "./page.js";

const { browser, key, reach } = page;

/** Runs in the page: frames now come at once, each a long time after the last. */
function hurry() {
  let nowMs = performance.now();
  window.requestAnimationFrame = (frame) => window.setTimeout(() => frame((nowMs += 100)));
}

await page.check("Title", async () => {
  for (const next of ["Hangar", "Dive"]) {
    await key("Enter");
    await reach(next);
  }
  await key("KeyZ", ["keyDown"]);
  await sleep(4000);
  await page.lookAndListen();

  // A ship that only fires scores a little. Once it stops and sits ahead, it is soon lost.
  await browser.run(hurry);
  await sleep(2000);
  await key("KeyZ", ["keyUp"]);
  await key("ArrowRight", ["keyDown"]);
  await page.expectScoreToSurviveReload("Title");

  await browser.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  const at = await browser.run(() => {
    const box = document.querySelector("canvas")?.getBoundingClientRect();
    return { x: (box?.right ?? 0) - 8, y: (box?.top ?? 0) + 8 };
  });
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at] });
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await reach("Hangar");
  await key("Enter");
  await reach("Dive");
  await browser.run(page.holdStart);
  await reach("Pause");
});
