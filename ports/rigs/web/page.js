// What the scripts that play a built page in Chromium share. Their arguments are FOLDER SCREENSHOT.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { serve } from "../../web/serve.js";
import { Chromium } from "./chromium.js";

const [folder, screenshotFile] = process.argv.slice(2);
export const browser = new Chromium();
export const scene = () => browser.run(() => document.querySelector("canvas")?.dataset.scene);
export const best = () => browser.run(() => Number(document.getElementById("best")?.textContent));

/** @param {string} name */
export async function reach(name) {
  while ((await scene().catch(() => undefined)) !== name) {
    assert.deepEqual(browser.complaints, []);
    await sleep(50);
  }
  await sleep(300);
}

/** @param {string} code @param {string[]} types */
export async function key(code, types = ["keyDown", "keyUp"]) {
  for (const type of types) await browser.send("Input.dispatchKeyEvent", { type, code, key: code });
}

/** Runs in the page: notes the loudest sample that is played. */
function listen() {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when = 0) {
    const { dataset } = document.body;
    const samples = this.buffer?.getChannelData(0) ?? [];
    dataset.loudest = String(Math.max(Number(dataset.loudest ?? 0), ...samples));
    start.call(this, when);
  };
}

/** Runs in the page: a pad with Start held. */
export function holdStart() {
  const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === 9 }));
  Object.assign(navigator, { getGamepads: () => [{ buttons, axes: [0, 0, 0, 0] }] });
}

/** Keeps the picture, and fails if there has been no sound. */
export async function lookAndListen() {
  const clip = await browser.run(() => document.querySelector("canvas")?.getBoundingClientRect().toJSON());
  const { data } = await browser.send("Page.captureScreenshot", { clip: { ...clip, scale: 1 } });
  writeFileSync(screenshotFile, Buffer.from(data, "base64"));
  assert.ok((await browser.run(() => Number(document.body.dataset.loudest))) > 0.01, "no sound");
}

/** Waits for a best score, then loads the page again. @param {string} firstScene */
export async function expectScoreToSurviveReload(firstScene) {
  while ((await best()) === 0) await sleep(100);
  const score = await best();
  await browser.send("Page.reload");
  await reach(firstScene);
  assert.equal(await best(), score, "the score did not survive a reload");
  console.log(`a score of ${score} survived a reload`);
}

/**
 * Opens the page, plays it from `firstScene` and ends the process.
 * @param {string} firstScene @param {() => Promise<void>} play
 */
export async function check(firstScene, play) {
  async function openAndPlay() {
    await browser.open();
    await browser.send("Page.navigate", { url: await serve(folder, 0) });
    await reach(firstScene);
    assert.equal(await best(), 0);
    await browser.run(listen);
    await play();
    assert.deepEqual(browser.complaints, []);
  }
  try {
    const late = sleep(240_000).then(() => assert.fail(`timed out ${browser.complaints}`));
    await Promise.race([openAndPlay(), late]);
  } catch (error) {
    console.error(error, "in scene", await Promise.race([scene(), sleep(2000)]));
    process.exitCode = 1;
  }
  await browser.close();
  process.exit();
}
