// node trace.js MODULE < JOB: prints the digests of a trace job, and fails if memory can grow.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { Game } from "../../web/page/game.js";

const { instance } = await WebAssembly.instantiate(new Uint8Array(readFileSync(process.argv[2])));
const game = new Game(instance, 0);
game.bytes("inbox").set(readFileSync(0));
process.stdout.write(game.text("play_trace"));
assert.throws(() => /** @type {WebAssembly.Memory} */ (instance.exports.memory).grow(1), RangeError);
