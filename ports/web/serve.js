// node serve.js FOLDER: serves the built page to this machine alone.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

/** @param {string} folder @param {number} port @returns {Promise<string>} The page's address. */
export function serve(folder, port) {
  const server = createServer((request, response) => {
    const name = basename(request.url?.split("?")[0] ?? "") || "index.html";
    readFile(join(folder, name)).then(
      (bytes) => response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve(`http://127.0.0.1:${address.port}/`);
    });
  });
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  // The browser keeps saves by address, so the port stays the same.
  console.log(`Open ${await serve(process.argv[2], 8272)}`);
}
