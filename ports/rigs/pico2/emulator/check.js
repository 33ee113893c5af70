// Boots a UF2 file, and compares what the panel shows with the host's frames of the same game.
// usage: check.js test-card|hadal UF2 FRAMES SCREENSHOT.ppm

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

import { PowerCut } from "./flash.js";
import { WIDTH_PX } from "./panel.js";
import { BUTTON_PINS, Pico } from "./pico.js";

const [game, uf2, framesFile, screenshot] = process.argv.slice(2);
const LINE_BYTES = 2 * WIDTH_PX;
const [FRAME_BYTES, TOP_BYTES] = [181 * LINE_BYTES, 29 * LINE_BYTES];
const SAVES = { start: (4 << 20) - (40 << 10), end: 4 << 20 };
const [SOUTH, EAST] = BUTTON_PINS.slice(4);
const STACK_END = 0x20004000;
const PERIOD_CYCLES = 3125;

/** The host's frames, each centred on a black panel. */
const expected = (() => {
  const bytes = readFileSync(framesFile);
  return Array.from({ length: bytes.length / FRAME_BYTES }, (_, index) => {
    const frame = bytes.subarray(index * FRAME_BYTES, (index + 1) * FRAME_BYTES);
    return Buffer.concat([Buffer.alloc(TOP_BYTES), frame], 240 * LINE_BYTES);
  });
})();

/** Which of them the next picture is, or -1. @param {Pico} pico */
function nextFrame(pico) {
  const shown = pico.nextPicture();
  return expected.findIndex((frame) => frame.equals(shown));
}

/** Runs until the panel has been cleared. @param {Uint8Array} [oldFlash] */
function boot(oldFlash) {
  const pico = new Pico(uf2, oldFlash);
  assert(pico.nextPicture().every((byte) => byte === 0));
  return pico;
}

/** The buttons that the test card shows as down, once a tick has seen them. @param {Pico} pico */
function shownButtons(pico) {
  pico.nextPicture();
  const shown = pico.nextPicture();
  const pixel = (/** @type {Buffer} */ picture, /** @type {number} */ row) =>
    picture.readUint16BE(TOP_BYTES + (16 * row + 8) * LINE_BYTES + 16);
  return BUTTON_PINS.filter((_, row) => pixel(shown, row) !== pixel(expected[0], row));
}

/** Presses South, and gives the count of presses that then shows. @param {Pico} pico */
function press(pico) {
  pico.hold([SOUTH]);
  assert.deepEqual(shownButtons(pico), [SOUTH]);
  pico.hold([]);
  pico.nextPicture();
  return nextFrame(pico);
}

/** The test card's ramps come with no gap, past the end of the ring. @param {Pico["sound"]} sound */
function checkSound(sound) {
  const heard = sound.slice(sound.findIndex(({ left, right }) => left !== right));
  assert(heard.length > 4096, `only ${heard.length} samples were played`);
  const level = (/** @type {number} */ sample) => (((sample ^ 0x8000) & 0xffff) * PERIOD_CYCLES) >> 16;
  heard.forEach(({ left, right }, index) => {
    const sample = 256 * (index + 1);
    assert.deepEqual([index, left, right], [index, level(sample), level(~sample)]);
  });
  assert.equal(Math.round(4096e9 / (heard[4096].ns - heard[0].ns)), 48000);
}

function checkTestCard() {
  let pico = boot();
  assert.equal(nextFrame(pico), 0);
  assert(pico.isWired);
  assert.equal(pico.chip.armCore0.regs.msplim, STACK_END);
  assert.deepEqual([pico.systemHz, pico.spiHz, pico.flash.divisor], [150e6, 62.5e6, 2]);
  const before = pico.secondCoreSteps;
  for (const pin of BUTTON_PINS.filter((pin) => pin !== SOUTH)) {
    pico.hold([pin]);
    assert.deepEqual(shownButtons(pico), [pin]);
  }
  assert(pico.secondCoreSteps - before > 1e6, "the second core does not paint");
  checkSound(pico.sound);
  assert.deepEqual(pico.flash.changed, []);
  console.log("each button shows, both cores paint, and the sound is whole");

  // Painting now outruns the DMA, and the picture on its way must stay as it was.
  pico.hold([]);
  pico.spiSlowness = 4;
  pico.nextPicture();
  pico.hold([BUTTON_PINS[9]]);
  assert.equal(nextFrame(pico), 0);
  pico.spiSlowness = 1;

  // While East is down the card cannot halt.
  pico.hold([SOUTH, EAST]);
  assert.deepEqual(shownButtons(pico), [SOUTH, EAST]);
  assert.deepEqual(pico.flash.changed, [], "a save has halted play");
  pico.hold([]);
  assert.deepEqual(shownButtons(pico), []);
  assert.notDeepEqual(pico.flash.changed, [], "a save that was put off is forgotten");
  assert.equal(nextFrame(pico), 1);
  assert.equal(press(pico), 2);
  assert(pico.flash.changed.every((start) => start >= SAVES.start && start < SAVES.end));
  pico = boot(pico.chip.flash);
  assert.equal(nextFrame(pico), 2, "the save is kept");
  pico.flash.changesLeft = 20;
  assert.throws(() => press(pico), PowerCut);
  pico = boot(pico.chip.flash);
  assert.equal(nextFrame(pico), 2, "a cut in power leaves the last save");
  assert.equal(press(pico), 3);
  pico = boot(pico.chip.flash);
  assert.equal(nextFrame(pico), 3, "saving goes on after a cut");
  console.log("a save outlasts a restart, a new UF2 and a cut in power");
  return pico;
}

/** It reads a save, and then every picture is one of the opening's frames, in order. */
function checkHadal() {
  const flash = new Uint8Array(SAVES.end).fill(255);
  flash.set(readFileSync(`${framesFile}.save`), SAVES.start);
  const pico = boot(flash);
  let [frame, pictures] = [0, 0];
  for (; frame < expected.length / 2; pictures++) {
    const next = nextFrame(pico);
    assert(next >= frame && pictures < expected.length, `frame ${next} follows ${frame}`);
    frame = next;
    // So that it draws few frames.
    pico.chip.clock.tick(1e8);
  }
  assert(pico.sound.some(({ left }) => left !== pico.sound[0].left), "it is silent");
  console.log(`${pictures} pictures of the opening are the host's, byte for byte`);
  console.log(`the stacks had ${pico.spareStackBytes.join(" and ")} bytes to spare`);
  return pico;
}

writeFileSync(screenshot, (game === "hadal" ? checkHadal() : checkTestCard()).panel.screenshot());
