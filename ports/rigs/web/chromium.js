// One page in a headless Chromium, driven through the DevTools protocol on a pipe.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export class Chromium {
  /** Errors and warnings that the page's console showed. @type {string[]} */
  complaints = [];
  #profile = mkdtempSync(join(tmpdir(), "hadal-"));
  #child = spawn(
    "chromium",
    [
      ...["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--mute-audio"],
      ...["--disable-background-networking", "--disable-component-update", "--no-first-run"],
      ...["--remote-debugging-pipe", "--window-size=1000,780", `--user-data-dir=${this.#profile}`],
    ],
    { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] },
  );
  /** @type {Map<number, (message: any) => void>} */
  #waiting = new Map();
  /** @type {string | undefined} */
  #sessionId;

  async open() {
    let unread = "";
    this.#child.stdio[4]?.on("data", (chunk) => {
      const messages = (unread + chunk).split("\0");
      unread = messages.pop() ?? "";
      messages.forEach((message) => this.#receive(JSON.parse(message)));
    });
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    const session = await this.send("Target.attachToTarget", { targetId, flatten: true });
    this.#sessionId = session.sessionId;
    for (const domain of ["Page", "Runtime", "Log"]) await this.send(`${domain}.enable`);
    await this.send("Emulation.setFocusEmulationEnabled", { enabled: true });
  }

  /** @param {any} message */
  #receive(message) {
    this.#waiting.get(message.id)?.(message);
    const level = message.params?.entry?.level ?? message.params?.type;
    if (message.method === "Runtime.exceptionThrown" || ["error", "warning"].includes(level)) {
      this.complaints.push(JSON.stringify(message.params));
    }
  }

  /** @param {string} method @param {object} params @returns {Promise<any>} */
  send(method, params = {}) {
    const id = this.#waiting.size + 1;
    const pipe = /** @type {import("node:stream").Writable} */ (this.#child.stdio[3]);
    pipe.write(`${JSON.stringify({ id, method, params, sessionId: this.#sessionId })}\0`);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result),
      );
    });
  }

  /** Runs `work` in the page. @template T @param {() => T} work @returns {Promise<T>} */
  async run(work) {
    const request = { expression: `(${work})()`, returnByValue: true };
    return (await this.send("Runtime.evaluate", request)).result.value;
  }

  async close() {
    const ended = new Promise((resolve) => this.#child.on("exit", resolve));
    if (this.#child.kill()) await ended;
    rmSync(this.#profile, { recursive: true, force: true, maxRetries: 20 });
  }
}
