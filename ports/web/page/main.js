// The page's loop: 60 ticks a second whatever the display's rate, and saves in local storage.

import { Game } from "./game.js";
import { Input } from "./input.js";
import { Sound } from "./sound.js";

const TICK_MS = 1000 / 60;
/** After a longer stall than this, the game slows down instead of jumping. */
const MAX_TICKS_AT_ONCE = 4;
/** A frame this near to a tick's length counts as one, so a 60 Hz display never stutters. */
const SNAP_MS = 1;
/** The game's package, which names its module and its card. */
const NAME = document.documentElement.dataset.game;
const CARD_KEY = `${NAME}.card`;
/** Left beneath the picture for the buttons and the footer. */
const FOOTER_PX = 84;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/** @param {string} id @param {string} text */
function show(id, text) {
  const element = document.getElementById(id);
  if (element && element.textContent !== text) element.textContent = text;
}

/** Makes the picture as large as fits, in whole device pixels once there is room for two. */
function fit() {
  const room = Math.min(innerWidth / canvas.width, (innerHeight - FOOTER_PX) / canvas.height);
  const scale = room * devicePixelRatio;
  const width = canvas.width * (scale < 2 ? scale : Math.floor(scale));
  canvas.style.width = `${width / devicePixelRatio}px`;
}

/** @param {() => void} work */
function withStorage(work) {
  try {
    work();
  } catch (error) {
    show("message", `Scores cannot be kept in this browser: ${error}`);
  }
}

/** @param {Game} game */
function loadCard(game) {
  const card = game.bytes("card");
  const stored = localStorage.getItem(CARD_KEY) ?? "";
  card.set(Uint8Array.from(stored.slice(0, card.length), (letter) => letter.charCodeAt(0)));
  game.call("load_card");
}

/** @param {Game} game */
function storeCard(game) {
  localStorage.setItem(CARD_KEY, String.fromCharCode(...game.bytes("card")));
}

/** @param {Game} game */
function play(game) {
  const [input, sound] = [new Input(game, canvas), new Sound()];
  const screen = canvas.getContext("2d", { alpha: false });
  let [lastMs, owedMs] = [0, 0];

  /** @param {number} nowMs */
  function frame(nowMs) {
    const passedMs = Math.abs(nowMs - lastMs - TICK_MS) < SNAP_MS ? TICK_MS : nowMs - lastMs;
    [lastMs, owedMs] = [nowMs, Math.min(owedMs + passedMs, MAX_TICKS_AT_ONCE * TICK_MS)];
    const changed = owedMs >= TICK_MS;
    for (; owedMs >= TICK_MS; owedMs -= TICK_MS) {
      input.send();
      if (game.call("tick", Number(!document.hasFocus()))) withStorage(() => storeCard(game));
      sound.play(game.bytes("mix"));
    }
    if (changed) {
      const { buffer, byteOffset, length } = game.bytes("draw");
      const pixels = new Uint8ClampedArray(buffer, byteOffset, length);
      screen?.putImageData(new ImageData(pixels, canvas.width), 0, 0);
      const [scene, best] = game.text("status").split(" ");
      canvas.dataset.scene = scene;
      show("best", best);
    }
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
}

fit();
addEventListener("resize", fit);
try {
  const response = await fetch(`${NAME}.wasm`);
  if (!response.ok) throw new Error(`${NAME}.wasm: ${response.status} ${response.statusText}`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
  const game = new Game(instance, Date.now() % 2 ** 31);
  show("message", "");
  withStorage(() => loadCard(game));
  // Another tab's scores join this one's, so that neither saves over the other.
  addEventListener("storage", () => withStorage(() => loadCard(game)));
  play(game);
} catch (error) {
  show("message", `The game could not start: ${error}`);
  throw error;
}
