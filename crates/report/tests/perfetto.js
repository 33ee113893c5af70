// Has Perfetto's trace processor read a trace, and prints the answer to each query on a line.
// Usage: node perfetto.js UI_FOLDER TRACE QUERY...
// The folder is a build of Perfetto's web interface, whose worker holds the processor.

const { readFileSync } = process.getBuiltinModule("node:fs");
const { runInThisContext } = process.getBuiltinModule("node:vm");

const [folder, trace, ...queries] = process.argv.slice(2);

// From Perfetto's `trace_processor.proto`.
const [APPEND, FINALIZE, QUERY] = [1, 2, 3];
const FIELDS = { message: 1, method: 2, traceData: 101, queryArguments: 103, sql: 1 };

/**
 * @param {number} value
 * @returns {number[]}
 */
const varint = (value) => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...varint(value >>> 7)]);

/**
 * A protobuf field of bytes.
 * @param {number} number
 * @param {Buffer} bytes
 */
const field = (number, bytes) => Buffer.concat([Buffer.from([...varint(number * 8 + 2), ...varint(bytes.length)]), bytes]);

/** Just enough of a web worker, which loads its module by a request. */
class FileRequest {
  response = Buffer.alloc(0);
  /**
   * @param {string} _method
   * @param {string} name
   */
  open(_method, name) {
    this.response = readFileSync(`${folder}/${name}`);
  }
  send() {}
}
const worker = { location: { href: "" }, onmessage: (/** @type {object} */ event) => void event };
const scope = { self: worker, WorkerGlobalScope: Object, XMLHttpRequest: FileRequest };
const source = readFileSync(`${folder}/engine_bundle.js`, "utf8");
runInThisContext(`(({ ${Object.keys(scope)}, process }) => {${source}\n})`)(scope);

let replies = "";
const port = {
  onmessage: (/** @type {{ data: Uint8Array }} */ event) => void event,
  postMessage: (/** @type {Uint8Array} */ bytes) => (replies += Buffer.from(bytes).toString()),
};
worker.onmessage({ data: port });

/**
 * @param {number} method
 * @param {...Buffer} fields
 */
function call(method, ...fields) {
  replies = "";
  port.onmessage({ data: field(FIELDS.message, Buffer.concat([Buffer.from([FIELDS.method * 8, method]), ...fields])) });
  return replies;
}

// The worker is ready once its promises have settled.
setImmediate(() => {
  call(APPEND, field(FIELDS.traceData, readFileSync(trace)));
  call(FINALIZE);
  for (const query of queries) {
    const sql = Buffer.from(`select char(60, 60) || ifnull((${query}), '') || char(62, 62) as answer`);
    const reply = call(QUERY, field(FIELDS.queryArguments, field(FIELDS.sql, sql)));
    const answer = /<<(.*?)>>/s.exec(reply)?.[1];
    if (answer === undefined) throw new Error(`${query}: ${reply}`);
    console.log(answer);
  }
});
