// node bricks.js FOLDER SCREENSHOT: plays the page of Bricks in Chromium, by keys and by a pad.

import { setTimeout as sleep } from "node:timers/promises";

import * as page from "./page.js";

await page.check("Serve", async () => {
  await page.key("Space");
  await page.reach("Rally");
  await sleep(500);
  await page.lookAndListen();
  // With the bat in a corner the ball is soon lost, and the score is saved.
  await page.key("ArrowLeft", ["keyDown"]);
  await page.expectScoreToSurviveReload("Serve");
  await page.browser.run(page.holdStart);
  await page.reach("Rally");
});
