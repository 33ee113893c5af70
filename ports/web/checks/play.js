// node play.js FOLDER SCREENSHOT: plays the built page in Chromium, from the title to a lost run.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { Chromium } from "./chromium.js";
import { serve } from "./serve.js";

const [folder, screenshot] = process.argv.slice(2);
const browser = new Chromium();
const scene = () => browser.run(() => document.querySelector("canvas")?.dataset.scene);
const best = () => browser.run(() => Number(document.getElementById("best")?.textContent));

/** @param {string} name */
async function reach(name) {
  while ((await scene().catch(() => undefined)) !== name) {
    assert.deepEqual(browser.complaints, []);
    await sleep(50);
  }
  await sleep(300);
}

/** @param {string} code @param {string[]} types */
async function key(code, types = ["keyDown", "keyUp"]) {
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

/** Runs in the page: frames now come at once, each a long time after the last. */
function hurry() {
  let nowMs = performance.now();
  window.requestAnimationFrame = (frame) => window.setTimeout(() => frame((nowMs += 100)));
}

/** Runs in the page: a pad with Start held. */
function holdStart() {
  const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === 9 }));
  Object.assign(navigator, { getGamepads: () => [{ buttons, axes: [0, 0, 0, 0] }] });
}

async function play() {
  await browser.open();
  await browser.send("Page.navigate", { url: await serve(folder, 0) });
  await reach("Title");
  assert.equal(await best(), 0);
  await browser.run(listen);
  for (const next of ["Hangar", "Dive"]) {
    await key("Enter");
    await reach(next);
  }
  await key("KeyZ", ["keyDown"]);
  await sleep(4000);
  const clip = await browser.run(() => document.querySelector("canvas")?.getBoundingClientRect().toJSON());
  const { data } = await browser.send("Page.captureScreenshot", { clip: { ...clip, scale: 1 } });
  writeFileSync(screenshot, Buffer.from(data, "base64"));
  assert.ok((await browser.run(() => Number(document.body.dataset.loudest))) > 0.01, "no sound");

  // A ship that only fires scores a little. Once it stops and sits ahead, it is soon lost.
  await browser.run(hurry);
  await sleep(2000);
  await key("KeyZ", ["keyUp"]);
  await key("ArrowRight", ["keyDown"]);
  while ((await best()) === 0) await sleep(100);
  const score = await best();
  await key("ArrowRight", ["keyUp"]);
  await browser.send("Page.reload");
  await reach("Title");
  assert.equal(await best(), score, "the score did not survive a reload");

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
  await browser.run(holdStart);
  await reach("Pause");
  assert.deepEqual(browser.complaints, []);
  console.log(`a score of ${score} survived a reload`);
}

try {
  const late = sleep(240_000).then(() => assert.fail(`timed out ${browser.complaints}`));
  await Promise.race([play(), late]);
} catch (error) {
  console.error(error, "in scene", await Promise.race([scene(), sleep(2000)]));
  process.exitCode = 1;
}
await browser.close();
process.exit();
