// Keyboard, mouse, touch and game pads. A press between two ticks is not lost.

/** @import { Game } from "./game.js" */

/** By their place in the browser's standard mapping. */
const PAD_BUTTONS = [
  ...["South", "East", "West", "North", "L1", "R1", "L2", "R2", "Select", "Start"],
  ...["L3", "R3", "Up", "Down", "Left", "Right"],
];
const MOUSE_BUTTONS = ["MouseLeft", "MouseRight", "MouseMiddle"];
/** A finger that lands left of this is the stick; any other aims and fires. */
const STICK_EDGE_PX = 150;
/** How far that finger moves for a full lean. */
const STICK_REACH_PX = 20;
/** If it lifts before it has moved this far, it was a tap. */
const TAP_SLACK_PX = 5;

/** The game's name for a key. @param {string} code */
function keyName(code) {
  return code
    .replace(/^(Key|Arrow)/, "")
    .replace("Control", "Ctrl")
    .replace(/^(.+)(Left|Right)$/, "$2$1");
}

export class Input {
  #game;
  #canvas;
  /** @type {Set<string>} */
  #down = new Set();
  /** @type {Set<string>} */
  #pressed = new Set();
  /** A finger has a place only while it is down. @type {number[] | undefined} */
  #pointer;
  #pointerIsFinger = false;
  /** @type {{ id: number, from: number[], lean: number[], isTap: boolean } | undefined} */
  #stick;

  /** @param {Game} game @param {HTMLCanvasElement} canvas */
  constructor(game, canvas) {
    this.#game = game;
    this.#canvas = canvas;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#set(keyName(event.code), false));
    addEventListener("blur", () => this.#down.clear());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // The middle button would start the browser's scrolling.
    canvas.addEventListener("mousedown", (event) => {
      if (event.button === 1) event.preventDefault();
    });
    for (const type of /** @type {const} */ (["down", "move", "up", "cancel"])) {
      canvas.addEventListener(`pointer${type}`, (event) => this.#follow(event));
      if (type === "move") continue;
      for (const button of document.querySelectorAll("button")) {
        const name = button.dataset.button ?? "";
        button.addEventListener(`pointer${type}`, () => this.#set(name, type === "down"));
      }
    }
  }

  /** Tells the game what the devices are doing, before a tick. */
  send() {
    const names = [...this.#down, ...this.#pressed];
    this.#pressed.clear();
    const axes = [...(this.#stick?.lean ?? [0, 0]), 0, 0];
    // Browsers offer pads only to pages from HTTPS or localhost.
    for (const pad of navigator.getGamepads?.() ?? []) {
      pad?.buttons.forEach((it, index) => it.pressed && names.push(`Pad${PAD_BUTTONS[index]}`));
      pad?.axes.slice(0, axes.length).forEach((axis, index) => (axes[index] += axis));
    }
    for (const button of names.map((name) => this.#game.button(name))) {
      if (button >= 0) this.#game.call("press", button);
    }
    this.#game.call("lean", ...axes.map((axis) => Math.max(-1, Math.min(1, axis)) * 127));
    if (this.#pointer) this.#game.call("point", ...this.#pointer);
    if (this.#pointerIsFinger && !this.#down.has("MouseLeft")) this.#pointer = undefined;
  }

  /** @param {string} name @param {boolean} down */
  #set(name, down) {
    if (!down) this.#down.delete(name);
    else if (!this.#down.has(name)) {
      this.#down.add(name);
      this.#pressed.add(name);
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const name = keyName(event.code);
    const button = this.#game.button(name);
    if (button < 0 || event.metaKey) return;
    this.#set(name, true);
    if (!event.ctrlKey && !event.altKey && this.#game.call("uses", button)) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const scale = this.#canvas.width / this.#canvas.clientWidth;
    const at = [event.offsetX * scale, event.offsetY * scale];
    if (event.type === "pointerdown") {
      this.#canvas.setPointerCapture(event.pointerId);
      if (event.pointerType === "touch" && at[0] < STICK_EDGE_PX) {
        this.#stick = { id: event.pointerId, from: at, lean: [0, 0], isTap: true };
      }
    }
    const stick = this.#stick;
    if (stick?.id === event.pointerId) {
      const moved = stick.from.map((from, axis) => at[axis] - from);
      stick.lean = moved.map((px) => px / STICK_REACH_PX);
      stick.isTap &&= Math.hypot(...moved) < TAP_SLACK_PX;
      if (event.buttons === 0) this.#stick = undefined;
      if (event.type !== "pointerup" || !stick.isTap || this.#down.has("MouseLeft")) return;
      this.#pressed.add("MouseLeft");
    }
    this.#pointerIsFinger = event.pointerType === "touch";
    this.#pointer = at.map((px) => Math.max(-9999, Math.min(9999, px)));
    MOUSE_BUTTONS.forEach((name, bit) => this.#set(name, (event.buttons & (1 << bit)) !== 0));
  }
}
