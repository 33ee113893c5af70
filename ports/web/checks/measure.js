// node measure.js MODULE: prints the sizes of the module's code, data and memory.

import { readFileSync } from "node:fs";

/** @type {Record<number, string>} */
const SECTIONS = { 10: "code", 11: "data" };

const bytes = new Uint8Array(readFileSync(process.argv[2]));
for (let at = 8, size = 0; at < bytes.length; at += size, size = 0) {
  const name = SECTIONS[bytes[at++]];
  for (let shift = 0, more = true; more; shift += 7) {
    size += (bytes[at] & 127) * 2 ** shift;
    more = bytes[at++] > 127;
  }
  if (name) console.log(name, size);
}
const { instance } = await WebAssembly.instantiate(bytes);
console.log("memory", /** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer.byteLength);
