// The run, unpacked from what `src/explorer.rs` wrote into the page, and questions about it.
/* exported loadRun, worstIn, culpritsOf, placeOf, causeColumn, summarise */

/**
 * @typedef {{ max: number, packed: string }} Packed
 * @typedef {Uint8Array | Uint16Array | Uint32Array} Column A number for each frame.
 * @typedef {{ kind: string, name: string, file: string | null }} Cause
 * @typedef {{ frame: number, kind: string, label: string }} Mark
 * @typedef {{ first: number, end: number }} Span Frames from `first` to just before `end`.
 * @typedef {RunOf<Column>} Run
 */

/**
 * @template C
 * @typedef {object} RunOf
 * @property {number} frames
 * @property {string} unit
 * @property {number} budgetMs
 * @property {number} medianFrame
 * @property {number} worstFrame
 * @property {C} us
 * @property {C} offCpuUs
 * @property {{ name: string, description: string, colour: string, share: number, us: C }[]} zones
 * @property {{ name: string, isLoss: boolean, values: C }[]} counters
 * @property {{ cause: C, us: C }[]} charges Each frame's dearest, its second dearest, and so on.
 * @property {Cause[]} causes
 * @property {Mark[]} marks
 */

/** A flare, a bomb or a death bears on this many frames, as in `src/explanation.rs`. */
const RECENT_FRAMES = 120;

/**
 * @param {Packed} column
 * @param {number} frames
 * @returns {Promise<Column>}
 */
async function unpack({ max, packed }, frames) {
  const values = new (max < 1 << 8 ? Uint8Array : max < 1 << 16 ? Uint16Array : Uint32Array)(frames);
  if (!packed) return values;
  const text = atob(packed);
  const deflated = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  for (let frame = 0, at = 0, value = 0; frame < frames; frame++) {
    let code = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = bytes[at++];
      code |= (byte & 0x7f) << shift;
    }
    value = (value + ((code >>> 1) ^ -(code & 1))) | 0;
    values[frame] = value;
  }
  return values;
}

/**
 * @param {string} json
 * @returns {Promise<Run>}
 */
async function loadRun(json) {
  /** @type {RunOf<Packed>} */
  const run = JSON.parse(json);
  const column = (/** @type {Packed} */ packed) => unpack(packed, run.frames);
  const used = run.zones.filter((zone) => zone.share > 0).sort((a, b) => b.share - a.share);
  return {
    ...run,
    us: await column(run.us),
    offCpuUs: await column(run.offCpuUs),
    zones: await Promise.all(used.map(async (it) => ({ ...it, us: await column(it.us) }))),
    counters: await Promise.all(run.counters.map(async (it) => ({ ...it, values: await column(it.values) }))),
    charges: await Promise.all(run.charges.map(async (it) => ({ cause: await column(it.cause), us: await column(it.us) }))),
  };
}

/**
 * The frame with the highest value. Of equals it is the last, as in the verdict.
 * @param {Column} values
 * @param {Span} span
 */
function worstIn(values, { first, end }) {
  let worst = first;
  for (let frame = first; frame < end; frame++) if (values[frame] >= values[worst]) worst = frame;
  return worst;
}

/**
 * @param {Run} run
 * @param {number} frame
 */
function culpritsOf(run, frame) {
  const charged = run.charges.filter((charge) => charge.us[frame] > 0);
  return charged.map(({ cause, us }) => ({ index: cause[frame], ...run.causes[cause[frame]], us: us[frame] }));
}

/**
 * The stage that a frame is in, its last attack, and what has just happened.
 * @param {Run} run
 * @param {number} frame
 */
function placeOf(run, frame) {
  /** @type {Map<string, Mark>} */
  const last = new Map();
  for (const mark of run.marks) {
    if (mark.frame > frame) break;
    if (mark.kind === "stage") last.clear();
    last.set(mark.kind, mark);
  }
  const isRecent = (/** @type {string} */ kind) => frame - (last.get(kind)?.frame ?? -Infinity) < RECENT_FRAMES;
  const events = ["flare", "bomb", "death"].filter(isRecent).map((kind) => `after a ${kind}`);
  const attack = last.get("attack")?.label;
  return [last.get("stage")?.label, attack && `last attack ${attack}`, ...events].filter(Boolean).join(", ");
}

/**
 * A cause's time in each frame in which it is among the dearest.
 * @param {Run} run
 * @param {number} index
 */
function causeColumn(run, index) {
  const values = new Uint32Array(run.frames);
  for (const { cause, us } of run.charges) {
    for (let frame = 0; frame < run.frames; frame++) if (cause[frame] === index) values[frame] += us[frame];
  }
  return values;
}

/**
 * The spread of a span's times, and its causes by their part of its average frame.
 * @param {Run} run
 * @param {Span} span
 */
function summarise(run, { first, end }) {
  const sorted = run.us.slice(first, end).sort();
  const at = (/** @type {number} */ percent) => sorted[Math.ceil((sorted.length * percent) / 100) - 1];
  const firstLate = sorted.findIndex((us) => us > run.budgetMs * 1000);
  const totals = new Float64Array(run.causes.length);
  for (const { cause, us } of run.charges) {
    for (let frame = first; frame < end; frame++) totals[cause[frame]] += us[frame];
  }
  const causes = run.causes.map((cause, index) => ({ index, ...cause, us: totals[index] / sorted.length }));
  return {
    medianUs: at(50),
    p95Us: at(95),
    worstUs: at(100),
    late: firstLate < 0 ? 0 : sorted.length - firstLate,
    causes: causes.filter((cause) => cause.us > 0).sort((a, b) => b.us - a.us),
  };
}
