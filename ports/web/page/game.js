// The WebAssembly module, as methods. `src/lib.rs` describes each export, and `src/page.rs` each
// import.

/** @typedef {(...values: number[]) => number} Export */
/**
 * @typedef {object} Folder Where the game's files are. It keeps no view that it is given.
 * @property {() => string[]} names
 * @property {(name: string) => Uint8Array | undefined} read
 * @property {(name: string, bytes: Uint8Array) => void} write
 * @property {(name: string, bytes: Uint8Array) => void} append
 * @property {(name: string) => void} remove
 * @property {() => boolean} takeOutsideChange
 */

const [MISSING, TOO_LARGE] = [-1, -2];
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export class Game {
  /** Without one, files are forgotten at once. @type {Folder | undefined} */
  folder;
  /** @type {Record<string, Export>} */
  #exports = {};
  /** It cannot grow, so views of it stay good. */
  #memory = new ArrayBuffer(0);
  #shell = 0;
  /** @type {Uint8Array | undefined} */
  #offer;
  #refusal = "the module is damaged";
  /** @type {Map<string, number>} */
  #buttons = new Map();

  /**
   * A new game, which shares nothing with any other. Throws the cause if its pack is refused.
   * @param {WebAssembly.Module} module @param {number} seed @param {Uint8Array} [pack] A mod.
   */
  static async start(module, seed, pack) {
    const game = new Game();
    const { exports } = await WebAssembly.instantiate(module, { page: game.#imports() });
    game.#exports = /** @type {Record<string, Export>} */ (exports);
    game.#memory = /** @type {WebAssembly.Memory} */ (exports.memory).buffer;
    game.#offer = pack;
    game.#shell = game.#exports.start(seed, Number(pack !== undefined));
    game.#offer = undefined;
    if (game.#shell === 0) throw new Error(game.#refusal);
    return game;
  }

  get memory() {
    return /** @type {WebAssembly.Memory} */ (/** @type {unknown} */ (this.#exports.memory));
  }

  /** @param {string} name @param {number[]} values */
  call(name, ...values) {
    const result = this.#exports[name](this.#shell, ...values);
    this.#offer = undefined;
    return result;
  }

  /** Plays a replay. Throws the cause if it is refused. @param {Uint8Array} replay */
  watch(replay) {
    if (!this.offering(replay).call("watch")) throw new Error(this.#refusal);
  }

  /** Sends `bytes` with the next call. @param {Uint8Array} bytes */
  offering(bytes) {
    this.#offer = bytes;
    return this;
  }

  /**
   * The bytes that a function answers with, in place.
   * @param {string} name
   * @param {number[]} values
   */
  bytes(name, ...values) {
    const [address, length] = new Uint32Array(this.#memory, this.call(name, ...values), 2);
    return new Uint8Array(this.#memory, address, length);
  }

  /** @param {string} name */
  text(name) {
    return decoder.decode(this.bytes(name));
  }

  /** A button's number, or -1. @param {string} name */
  button(name) {
    let number = this.#buttons.get(name);
    if (number === undefined) {
      number = this.offering(encoder.encode(name)).call("button_named");
      this.#buttons.set(name, number);
    }
    return number;
  }

  /** Whether the game has a use for a button now. @param {string} name */
  uses(name) {
    const button = this.button(name);
    return button >= 0 && this.call("uses", button) !== 0;
  }

  /** @returns {Record<string, (...values: number[]) => number | void>} */
  #imports() {
    /** @param {number} at @param {number} length */
    const view = (at, length) => new Uint8Array(this.#memory, at, length);
    /** @param {number} at @param {number} length */
    const text = (at, length) => decoder.decode(view(at, length));
    /** @param {Uint8Array | undefined} bytes @param {number} at @param {number} capacity */
    const fill = (bytes, at, capacity) => {
      if (!bytes) return MISSING;
      if (bytes.length > capacity) return TOO_LARGE;
      view(at, capacity).set(bytes);
      return bytes.length;
    };
    /** @type {Uint8Array[]} */
    let listed = [];
    return {
      now_us: () => (performance.now() * 1000) | 0,
      copy_offer: (at, capacity) => fill(this.#offer, at, capacity),
      refuse: (at, length) => void (this.#refusal = text(at, length)),
      file_name: (index, at, capacity) => {
        if (index === 0) listed = this.folder?.names().map((name) => encoder.encode(name)) ?? [];
        return fill(listed[index], at, capacity);
      },
      read_file: (name, size, at, capacity) =>
        fill(this.folder?.read(text(name, size)), at, capacity),
      write_file: (name, size, at, length) =>
        this.folder?.write(text(name, size), view(at, length)),
      append_file: (name, size, at, length) =>
        this.folder?.append(text(name, size), view(at, length)),
      remove_file: (name, size) => this.folder?.remove(text(name, size)),
      take_outside_change: () => Number(this.folder?.takeOutsideChange() ?? false),
    };
  }
}
