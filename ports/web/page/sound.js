// Plays each tick's samples straight after the last. Browsers allow sound only after a gesture.

const SAMPLE_HZ = 48000;
const LEAD_SECONDS = 0.05;
/** Ticks that would play later than this are dropped, so the delay cannot build up. */
const MAX_LEAD_SECONDS = 0.15;

export class Sound {
  /** @type {AudioContext | undefined} */
  #context;
  #nextSeconds = 0;

  constructor() {
    for (const gesture of ["keydown", "pointerup"]) {
      addEventListener(gesture, () => {
        if (navigator.userActivation?.hasBeenActive === false) return;
        this.#context ??= new AudioContext({ sampleRate: SAMPLE_HZ });
        if (this.#context.state === "suspended") void this.#context.resume();
      });
    }
  }

  /** @param {Uint8Array} bytes 16-bit stereo. */
  play(bytes) {
    const context = this.#context;
    if (context?.state !== "running") return;
    const now = context.currentTime;
    if (this.#nextSeconds > now + MAX_LEAD_SECONDS) return;
    if (this.#nextSeconds <= now) {
      this.#nextSeconds = Math.ceil((now + LEAD_SECONDS) * SAMPLE_HZ) / SAMPLE_HZ;
    }
    const samples = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
    const buffer = context.createBuffer(2, samples.length / 2, SAMPLE_HZ);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let at = 0; at < channel.length; at++) channel[at] = samples[2 * at + side] / 32768;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#nextSeconds);
    this.#nextSeconds += buffer.duration;
  }
}
