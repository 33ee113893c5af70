// The WebAssembly module, as methods. `src/lib.rs` describes each function.

/** @typedef {(...values: number[]) => number} Export */

export class Game {
  #exports;
  #memory;
  #shell;
  /** @type {Map<string, number>} */
  #buttons = new Map();

  /** @param {WebAssembly.Instance} instance @param {number} seed */
  constructor(instance, seed) {
    this.#exports = /** @type {Record<string, Export>} */ (instance.exports);
    // The memory cannot grow, so views of it stay good.
    this.#memory = /** @type {ArrayBuffer} */ (
      /** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer
    );
    this.#shell = this.#exports.start(seed);
    if (this.#shell === 0) throw new Error("the module is damaged");
  }

  /** @param {string} name @param {number[]} values */
  call(name, ...values) {
    return this.#exports[name](this.#shell, ...values);
  }

  /** The bytes that a function answers with, in place. @param {string} name */
  bytes(name) {
    const [address, length] = new Uint32Array(this.#memory, this.call(name), 2);
    return new Uint8Array(this.#memory, address, length);
  }

  /** @param {string} name */
  text(name) {
    return new TextDecoder().decode(this.bytes(name));
  }

  /** A button's number, or -1. @param {string} name */
  button(name) {
    let number = this.#buttons.get(name);
    if (number === undefined) {
      const { written } = new TextEncoder().encodeInto(name, this.bytes("inbox"));
      number = this.call("button_named", written);
      this.#buttons.set(name, number);
    }
    return number;
  }
}
