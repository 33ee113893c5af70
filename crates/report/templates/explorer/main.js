// The explorer: which frames are in view and which is picked, and the controls that change them.

const FEWEST_FRAMES_IN_VIEW = 10;
/** Summing a long run is slow, and browsers ration changes of address, so both wait for a gesture to rest. */
const REST_MS = 120;

class Explorer {
  frame = 0;
  #surface = byId("timeline");
  #number = /** @type {HTMLInputElement} */ (byId("frame-number"));
  #scroll = /** @type {HTMLInputElement} */ (byId("scroll"));
  #tracks = /** @type {HTMLSelectElement} */ (byId("track"));
  #resting = 0;
  #linking = 0;
  /** The view before it is rounded to frames, so that small gestures add up. @type {Span} */
  #exact;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.timeline = new Timeline(run, byId("plots"));
    this.#exact = this.timeline.view;
    this.#number.max = this.#surface.ariaValueMax = String(run.frames - 1);
    this.#fillLegend();
    this.#fillTracks();
    this.#listen();
    this.showAll();
    showSummary(run, this.timeline.view);
    this.pick(this.#linkedFrame() ?? run.worstFrame, false);
  }

  #linkedFrame() {
    const digits = /^#frame=(\d+)$/.exec(location.hash)?.[1];
    return digits === undefined ? undefined : Number(digits);
  }

  #fillLegend() {
    const buttons = this.run.zones.map((zone) => {
      const button = element("button", "", element("i", `swatch ${zone.colour}`), zone.name);
      Object.assign(button, { type: "button", title: zone.description, ariaPressed: "false" });
      button.addEventListener("click", () => {
        this.timeline.only = this.timeline.only === zone ? undefined : zone;
        buttons.forEach((it) => (it.ariaPressed = String(it === button && Boolean(this.timeline.only))));
        this.timeline.build();
      });
      return button;
    });
    byId("zone-buttons").append(...buttons);
  }

  #fillTracks() {
    const { counters, causes, offCpuUs } = this.run;
    const isUsed = (/** @type {Column} */ values) => values.some((value) => value > 0);
    this.#tracks.append(
      ...counters.flatMap(({ name, values }, index) => (isUsed(values) ? new Option(name, `counter ${index}`) : [])),
      ...(isUsed(offCpuUs) ? [new Option("time off the CPU", "off")] : []),
      ...causes.map(({ kind, name }, index) => new Option(`${kind} ${name}`, `cause ${index}`)),
    );
    const loss = counters.findIndex((counter) => counter.isLoss);
    this.#chart(loss < 0 ? this.#tracks.value : `counter ${loss}`);
  }

  /** @param {string} key the value of one of the list's options */
  #chart(key) {
    const [{ run }, [kind, index]] = [this, key.split(" ")];
    this.#tracks.value = key;
    const name = this.#tracks.selectedOptions[0]?.text;
    const column = () =>
      kind === "counter" ? run.counters[Number(index)].values : kind === "cause" ? causeColumn(run, Number(index)) : run.offCpuUs;
    this.timeline.track = name === undefined ? undefined : { name, values: column(), isTime: kind !== "counter" };
    this.timeline.build();
  }

  #listen() {
    listen(this.#surface, this);
    const actions = {
      previous: () => this.pick(this.frame - 1),
      next: () => this.pick(this.frame + 1),
      "pick-worst": () => this.pickWorst(),
      "next-miss": () => this.pickNextMiss(),
      "zoom-in": () => this.zoom(0.5),
      "zoom-out": () => this.zoom(2),
      "zoom-all": () => this.showAll(),
    };
    Object.entries(actions).forEach(([id, action]) => document.getElementById(id)?.addEventListener("click", action));
    this.#number.addEventListener("change", () => this.pick(this.#number.value ? this.#number.valueAsNumber : this.frame));
    this.#tracks.addEventListener("change", () => this.#chart(this.#tracks.value));
    this.#scroll.addEventListener("input", () => {
      const [{ first, end }, to] = [this.timeline.view, this.#scroll.valueAsNumber];
      this.show({ first: to, end: to + end - first });
    });
    document.addEventListener("click", (event) => {
      const source = event.target instanceof Element ? event.target.closest("[data-frame], [data-track]") : null;
      if (!(source instanceof HTMLElement)) return;
      event.preventDefault();
      if (source.dataset.track) this.#chart(source.dataset.track);
      else this.#visit(Number(source.dataset.frame));
    });
    addEventListener("hashchange", () => {
      const frame = this.#linkedFrame();
      if (frame !== undefined) this.#visit(frame);
    });
    const rebuild = () => {
      this.timeline.build();
      this.#placeCursor();
    };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", rebuild);
    addEventListener("resize", rebuild);
  }

  /**
   * Goes to a frame from elsewhere on the page, with ten seconds of play around it.
   * @param {number} frame
   */
  #visit(frame) {
    this.show({ first: frame - 300, end: frame + 300 });
    this.pick(frame);
    byId("explorer").scrollIntoView();
    this.#surface.focus({ preventScroll: true });
  }

  /**
   * @param {number} frame
   * @param {boolean} isLinked whether the address should lead back to it
   */
  pick(frame, isLinked = true) {
    this.frame = clamp(Math.round(frame), 0, this.run.frames - 1);
    const { first, end } = this.timeline.view;
    if (this.frame < first || this.frame >= end) this.pan((this.frame - first) / (end - first) - 0.5);
    showFrame(this.run, this.frame);
    this.#number.value = this.#surface.ariaValueNow = String(this.frame);
    this.#surface.ariaValueText = byId("frame-title").textContent;
    this.#placeCursor();
    clearTimeout(this.#linking);
    if (isLinked) this.#linking = window.setTimeout(() => history.replaceState(null, "", `#frame=${this.frame}`), REST_MS);
  }

  pickWorst() {
    this.pick(worstIn(this.timeline.only?.us ?? this.run.us, this.timeline.view));
  }

  /** Goes to the first frame of the next row of late or lossy frames, round the end. */
  pickNextMiss() {
    const { us, budgetMs, frames, counters } = this.run;
    const losses = counters.filter((counter) => counter.isLoss);
    const isMiss = (/** @type {number} */ at) => us[at] > budgetMs * 1000 || losses.some(({ values }) => values[at] > 0);
    for (let ahead = 1; ahead <= frames; ahead++) {
      const at = (this.frame + ahead) % frames;
      if (isMiss(at) && (at === 0 || !isMiss(at - 1))) return this.pick(at);
    }
  }

  /** @param {Span} span */
  show(span) {
    const { frames } = this.run;
    const length = Math.min(frames, Math.max(FEWEST_FRAMES_IN_VIEW, span.end - span.first));
    const start = clamp((span.first + span.end - length) / 2, 0, frames - length);
    this.#exact = { first: start, end: start + length };
    const first = Math.min(Math.round(start), frames - Math.round(length));
    this.timeline.view = { first, end: first + Math.round(length) };
    this.timeline.draw();
    const max = frames - Math.round(length);
    Object.assign(this.#scroll, { max, value: first, disabled: max === 0 });
    this.#placeCursor();
    clearTimeout(this.#resting);
    this.#resting = window.setTimeout(() => showSummary(this.run, this.timeline.view), REST_MS);
  }

  showAll() {
    this.show({ first: 0, end: this.run.frames });
  }

  /**
   * @param {number} factor of the frames in view
   * @param {number} [around] the point that stays where it is: else the picked frame, if in view
   */
  zoom(factor, around) {
    const { first, end } = this.#exact;
    const point = around ?? (this.frame >= first && this.frame < end ? this.frame + 0.5 : (first + end) / 2);
    const scale = Math.max(factor, FEWEST_FRAMES_IN_VIEW / (end - first));
    this.show({ first: point - (point - first) * scale, end: point + (end - point) * scale });
  }

  /** @param {number} views how far, in widths of the view */
  pan(views) {
    const { first, end } = this.#exact;
    this.show({ first: first + views * (end - first), end: end + views * (end - first) });
  }

  /** @param {number | undefined} frame */
  hover(frame) {
    const tip = byId("tip");
    this.#cover("hovered", frame === undefined ? undefined : { first: frame, end: frame + 1 });
    tip.hidden = frame === undefined;
    if (frame === undefined) return;
    showTip(tip, this.run, frame, this.timeline.track);
    const [x, widthPx] = [this.timeline.leftPx(frame + 0.5), this.#surface.clientWidth];
    const left = x < widthPx / 2 ? x + 14 : x - 14 - tip.offsetWidth;
    tip.style.left = `${clamp(left, 0, widthPx - tip.offsetWidth)}px`;
  }

  /** @param {Span | undefined} span what a drag has swept so far */
  select(span) {
    this.#cover("selection", span);
  }

  #placeCursor() {
    const { first, end } = this.timeline.view;
    this.#cover("cursor", this.frame >= first && this.frame < end ? { first: this.frame, end: this.frame + 1 } : undefined);
  }

  /**
   * @param {string} id
   * @param {Span | undefined} span
   */
  #cover(id, span) {
    const band = byId(id);
    band.hidden = !span;
    if (!span) return;
    const [left, right] = [this.timeline.leftPx(span.first), this.timeline.leftPx(span.end)];
    Object.assign(band.style, { left: `${left}px`, width: `${right - left}px` });
  }
}

// Until this succeeds, the page stays as it is with scripts off.
loadRun(byId("run").textContent).then((run) => {
  document.documentElement.classList.add("live");
  try {
    new Explorer(run);
  } catch (error) {
    document.documentElement.classList.remove("live");
    throw error;
  }
});
