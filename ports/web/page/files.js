// The game's files. It reads them from a copy in memory. Each change goes on to IndexedDB, and then
// to other tabs. A page that closes may not live to see that done, so it first leaves what is
// unsaved in a journal in local storage, which is written at once. The next page finishes the work.

import { bytesOf, stringOf } from "./binary-string.js";
import { causeOf, tell, withdraw } from "./messages.js";

/** @import { Database } from "./database.js" */
/** @typedef {{ name: string, changedMs: number, bytes?: Uint8Array }} Change Or a removal. */

export class Files {
  #database;
  #channel;
  #journalPrefix;
  #journalKey;
  /** @type {Map<string, Change>} */
  #files = new Map();
  /** @type {Map<string, Change>} */
  #unsaved = new Map();
  #isSaveQueued = false;
  #hasFailed = false;
  #hasOutsideChange = false;

  /** @param {string} name The game's. @param {Database} database */
  constructor(name, database) {
    this.#database = database;
    this.#journalPrefix = `${name}.unsaved.`;
    this.#journalKey = this.#journalPrefix + crypto.getRandomValues(new Uint32Array(2)).join("");
    this.#channel = new BroadcastChannel(`${name}.files`);
    this.#channel.onmessage = ({ data }) =>
      this.#refresh(data).catch((error) => this.#complain(error));
  }

  async load() {
    try {
      for (const file of await this.#database.all("files")) this.#files.set(file.name, file);
    } catch (error) {
      this.#complain(error);
    }
    await this.#takeOverJournals().catch((error) => this.#complain(error));
  }

  /** Newest first. */
  all() {
    const files = [...this.#files.values()].flatMap(({ bytes, ...rest }) =>
      bytes ? { bytes, ...rest } : [],
    );
    return files.sort((one, other) => other.changedMs - one.changedMs);
  }

  names() {
    return this.all().map(({ name }) => name);
  }

  /** @param {string} name */
  read(name) {
    return this.#files.get(name)?.bytes;
  }

  /** @param {string} name @param {Uint8Array} bytes */
  write(name, bytes) {
    this.#change(name, bytes.slice());
  }

  /** @param {string} name @param {Uint8Array} bytes */
  append(name, bytes) {
    const old = this.read(name) ?? [];
    const whole = new Uint8Array(old.length + bytes.length);
    whole.set(old);
    whole.set(bytes, old.length);
    this.#change(name, whole);
  }

  /** @param {string} name */
  remove(name) {
    if (this.read(name)) this.#change(name, undefined);
  }

  /** Whether another tab has changed a file since the last call. */
  takeOutsideChange() {
    const hasChange = this.#hasOutsideChange;
    this.#hasOutsideChange = false;
    return hasChange;
  }

  /**
   * Stores a new file by itself, so that one which finds no room holds up no other. Then it throws.
   * @param {string} name @param {Uint8Array} bytes
   */
  async add(name, bytes) {
    const file = { name, bytes, changedMs: Date.now() };
    this.#files.set(name, file);
    this.#unsaved.delete(name);
    try {
      await this.#database.transact("files", "readwrite", (store) => store.put(file));
    } catch (error) {
      this.#files.delete(name);
      throw error;
    }
    this.#channel.postMessage([name]);
  }

  /** As `remove`, and without waiting for changes that find no room. @param {string} name */
  async makeRoom(name) {
    await this.#database
      .transact("files", "readwrite", (store) => store.delete(name))
      .catch(() => {});
    this.remove(name);
  }

  /** Writes the journal, for when the page may be closed. Says whether all is now safe. */
  secure() {
    if (this.#unsaved.size === 0) return true;
    const entries = [...this.#unsaved.values()].map((it) => ({
      ...it,
      bytes: it.bytes && btoa(stringOf(it.bytes)),
    }));
    try {
      localStorage.setItem(this.#journalKey, JSON.stringify(entries));
      return true;
    } catch {
      // IndexedDB may still be in time, and tells of its own failure.
      return false;
    }
  }

  /** @param {string} name @param {Uint8Array | undefined} bytes */
  #change(name, bytes) {
    // Later than the file's last change, even if the clock has been put back.
    const changedMs = Math.max(Date.now(), (this.#files.get(name)?.changedMs ?? 0) + 1);
    this.#queue({ name, changedMs, bytes });
  }

  /** @param {Change} change */
  #queue(change) {
    for (const files of [this.#files, this.#unsaved]) files.set(change.name, change);
    if (!this.#isSaveQueued) queueMicrotask(() => this.#save());
    this.#isSaveQueued = true;
  }

  /** All or none, so no file goes before the one that replaces it is stored. Says if it was. */
  async #save() {
    this.#isSaveQueued = false;
    const changes = [...this.#unsaved.values()];
    try {
      await this.#database.transact("files", "readwrite", (store) => {
        for (const change of changes)
          void (change.bytes ? store.put(change) : store.delete(change.name));
      });
    } catch (error) {
      this.#complain(error);
      return false;
    }
    for (const it of changes) if (this.#unsaved.get(it.name) === it) this.#unsaved.delete(it.name);
    if (this.#unsaved.size === 0) forget(this.#journalKey);
    this.#hasFailed = false;
    withdraw("files");
    this.#channel.postMessage(changes.map(({ name }) => name));
    return true;
  }

  /** Those that closed pages have left. */
  async #takeOverJournals() {
    for (const key of Object.keys(localStorage).filter((it) =>
      it.startsWith(this.#journalPrefix),
    )) {
      for (const change of readJournal(key)) {
        if (change.changedMs > (this.#files.get(change.name)?.changedMs ?? 0)) this.#queue(change);
      }
      if ((await this.#save()) || this.secure()) forget(key);
    }
  }

  /** Takes in another tab's changes. @param {string[]} names */
  async #refresh(names) {
    const requests = await this.#database.transact("files", "readonly", (store) =>
      names.map((it) => store.get(it)),
    );
    names.forEach((name, index) => {
      if (!this.#unsaved.has(name))
        this.#files.set(name, requests[index].result ?? { name, changedMs: 0 });
    });
    this.#hasOutsideChange = true;
  }

  /** @param {unknown} error */
  #complain(error) {
    if (!this.#hasFailed)
      tell("files", `Replays and suspended runs are not being kept: ${causeOf(error)}`);
    this.#hasFailed = true;
  }
}

/** Nothing, if it is damaged. @param {string} key @returns {Change[]} */
function readJournal(key) {
  try {
    /** @type {{ name: string, changedMs: number, bytes?: string }[]} */
    const entries = JSON.parse(localStorage.getItem(key) ?? "[]");
    return entries.map((it) => ({
      ...it,
      bytes: it.bytes === undefined ? undefined : bytesOf(atob(it.bytes)),
    }));
  } catch {
    return [];
  }
}

/** @param {string} key */
function forget(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Then nothing was written there either.
  }
}
