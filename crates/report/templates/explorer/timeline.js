// The two charts: zones stacked under the marks, and one more series below. Where frames outnumber
// the columns, each column shows its worst, so no spike is lost.
/* exported Timeline */

/** @typedef {{ name: string, values: Column, isTime: boolean }} Track What the lower chart shows. */

const COLUMN_PX = 2;
const LANE_PX = 17;
const AXIS_PX = 46;
const FONT_PX = 12;
/** A label is not cut any shorter than this. */
const FEWEST_LETTERS = 8;
/** The kinds of mark in each lane, from the top. */
const LANES = [["stage"], ["attack"], ["flare", "bomb", "death"]];
/** Each shape's corners, around its centre. @type {Record<string, number[][]>} */
const MARK_SHAPES = {
  flare: [[0, -4], [4, 4], [-4, 4]],
  bomb: [[0, -6], [6, 0], [0, 6], [-6, 0]],
  death: [[-5, -5], [5, -5], [5, 5], [-5, 5]],
};

class Timeline {
  /** @type {uPlot[]} */
  #plots = [];
  /** @type {Record<string, string>} */
  #colours = {};
  #stretch = 1;
  #stages;
  /** The one zone that is shown, if any. @type {Run["zones"][number] | undefined} */
  only;
  /** @type {Track | undefined} */
  track;

  /**
   * @param {Run} run
   * @param {HTMLElement} holder
   */
  constructor(run, holder) {
    this.run = run;
    this.holder = holder;
    /** @type {Span} */
    this.view = { first: 0, end: run.frames };
    this.#stages = run.marks.filter((mark) => mark.kind === "stage");
    this.lanes = LANES.map((kinds) => run.marks.filter((mark) => kinds.includes(mark.kind))).filter((it) => it.length);
  }

  get #zones() {
    return this.only ? [this.only] : this.run.zones;
  }

  get #values() {
    return this.only?.us ?? this.run.us;
  }

  get #widthPx() {
    return Math.max(1, this.holder.clientWidth - AXIS_PX - FONT_PX);
  }

  /** Makes the charts anew, for another size, theme, zone or track. */
  build() {
    this.#plots.forEach((plot) => plot.destroy());
    const classes = ["ink", "faint", "rule", "paper", "bad", "c6", ...LANES.flat()];
    this.#colours = Object.fromEntries(classes.map((name) => [name, colourOf(name)]));
    // Each is filled down to zero, so the top of the stack is painted first.
    const stack = this.#zones.map((zone) => colourOf(zone.colour)).reverse();
    const topPx = this.lanes.length * LANE_PX + 8;
    const upper = this.#options(stack, topPx, (this.holder.clientWidth < 600 ? 170 : 230) + topPx, !this.track);
    upper.hooks = { draw: [(plot) => this.#annotate(plot)] };
    upper.scales = { ...upper.scales, y: { range: (_plot, _least, most) => [0, this.#ceilingMs(most)] } };
    const lower = this.track ? [this.#options([this.#colours.c6], 26, 112, true)] : [];
    lower.forEach((options) => (options.hooks = { draw: [(plot) => this.#nameTrack(plot)] }));
    this.#plots = [upper, ...lower].map((options) => new uPlot(options, undefined, this.holder));
    this.draw();
  }

  /**
   * The budget stays in sight unless it would flatten the frames.
   * @param {number} mostMs
   */
  #ceilingMs(mostMs) {
    const showsBudget = !this.only && mostMs * 3 > this.run.budgetMs;
    return 1.1 * Math.max(mostMs || 0.001, showsBudget ? this.run.budgetMs : 0);
  }

  /**
   * @param {string[]} fills
   * @param {number} topPx
   * @param {number} height
   * @param {boolean} hasFrames
   * @returns {uPlot.Options}
   */
  #options(fills, topPx, height, hasFrames) {
    const { faint, rule } = this.#colours;
    const axis = { stroke: faint, font: `${FONT_PX}px system-ui, sans-serif`, ticks: { show: false }, gap: 4 };
    const paths = uPlot.paths.stepped?.({ align: 1 });
    const incrs = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]);
    return {
      width: this.holder.clientWidth,
      height,
      padding: [topPx, FONT_PX, hasFrames ? 0 : 8, 0],
      legend: { show: false },
      cursor: { show: false },
      select: { show: false, left: 0, top: 0, width: 0, height: 0 },
      scales: {
        x: { time: false, range: () => [this.view.first, this.view.end] },
        y: { range: (_plot, _least, most) => [0, most || 1] },
      },
      axes: [
        { ...axis, show: hasFrames, size: 24, space: 70, incrs, grid: { show: false } },
        { ...axis, size: AXIS_PX, space: 26, grid: { stroke: rule, width: 1 } },
      ],
      series: [{}, ...fills.map((fill) => ({ fill, width: 0, paths, points: { show: false } }))],
    };
  }

  /** Draws the frames in view. */
  draw() {
    const { first, end } = this.view;
    this.#stretch = Math.ceil(((end - first) * COLUMN_PX) / this.#widthPx);
    /** @type {Span[]} */
    const columns = [];
    for (let at = first; at < end; at += this.#stretch) columns.push({ first: at, end: Math.min(end, at + this.#stretch) });
    const edges = [...columns.map((column) => column.first), end];
    // A step needs a point at its far edge too.
    const worstOfEach = (/** @type {Column} */ values) =>
      [...columns, columns[columns.length - 1]].map((column) => worstIn(values, column));
    const frames = worstOfEach(this.#values);
    let tops = frames.map(() => 0);
    const stack = this.#zones.map((zone) => (tops = tops.map((top, at) => top + zone.us[frames[at]] / 1000)));
    this.#plots[0].setData([edges, ...stack.reverse()]);
    if (this.track) {
      const { values, isTime } = this.track;
      this.#plots[1].setData([edges, worstOfEach(values).map((frame) => values[frame] / (isTime ? 1000 : 1))]);
    }
  }

  /**
   * How far from the holder's left edge a point of the run is.
   * @param {number} frame
   */
  leftPx(frame) {
    const { first, end } = this.view;
    return AXIS_PX + ((frame - first) / (end - first)) * this.#widthPx;
  }

  /**
   * The point of the run under a pointer, in frames and their fractions.
   * @param {number} clientX
   */
  pointAt(clientX) {
    const { first, end } = this.view;
    const leftPx = clientX - this.holder.getBoundingClientRect().left - AXIS_PX;
    return first + clamp(leftPx / this.#widthPx, 0, 1) * (end - first);
  }

  /**
   * The frame that a pointer means. Among crowded frames it is the worst nearby, since a spike is
   * too thin to hit.
   * @param {number} clientX
   * @param {number} reachPx
   */
  frameAt(clientX, reachPx) {
    const at = (/** @type {number} */ x) => Math.min(this.view.end - 1, Math.floor(this.pointAt(x)));
    if (this.#stretch === 1) return at(clientX);
    return worstIn(this.#values, { first: at(clientX - reachPx), end: at(clientX + reachPx) + 1 });
  }

  /**
   * Paints in CSS pixels, over what uPlot has drawn.
   * @param {uPlot} plot
   * @param {(canvas: CanvasRenderingContext2D) => void} paint
   */
  #over({ ctx }, paint) {
    ctx.save();
    ctx.scale(uPlot.pxRatio, uPlot.pxRatio);
    Object.assign(ctx, { font: `600 ${FONT_PX}px system-ui, sans-serif`, textAlign: "left", textBaseline: "middle" });
    paint(ctx);
    ctx.restore();
  }

  /** @param {uPlot} plot */
  #nameTrack(plot) {
    this.#over(plot, (canvas) => {
      canvas.fillStyle = this.#colours.faint;
      canvas.fillText(`${this.track?.name}${this.track?.isTime ? ", ms" : ""}`, AXIS_PX, 14);
    });
  }

  /** @param {uPlot} plot */
  #annotate(plot) {
    this.#over(plot, (canvas) => {
      const [topPx, heightPx] = [plot.bbox.top / uPlot.pxRatio, plot.bbox.height / uPlot.pxRatio];
      this.lanes.forEach((marks, lane) => this.#drawLane(canvas, marks, (lane + 0.5) * LANE_PX, topPx + heightPx));
      if (!this.only) this.#drawBudget(canvas, topPx, topPx + plot.valToPos(this.run.budgetMs, "y"));
    });
  }

  /**
   * @param {CanvasRenderingContext2D} canvas
   * @param {number} topPx
   * @param {number} y
   */
  #drawBudget(canvas, topPx, y) {
    const [isInSight, right] = [y >= topPx, AXIS_PX + this.#widthPx];
    const label = `budget ${this.run.budgetMs.toFixed(2)} ms${isInSight ? "" : " ↑"}`;
    canvas.fillStyle = this.#colours.bad;
    for (let x = AXIS_PX; isInSight && x < right; x += 10) canvas.fillRect(x, y - 0.75, Math.min(6, right - x), 1.5);
    Object.assign(canvas, { textAlign: "right", strokeStyle: this.#colours.paper, lineWidth: 4, lineJoin: "round" });
    const labelY = isInSight ? y - 9 : topPx + 6;
    canvas.strokeText(label, right, labelY);
    canvas.fillText(label, right, labelY);
  }

  /**
   * @param {CanvasRenderingContext2D} canvas
   * @param {Mark[]} marks
   * @param {number} y
   * @param {number} bottomPx
   */
  #drawLane(canvas, marks, y, bottomPx) {
    const { first, end } = this.view;
    // The stage in which the view begins is named at its edge.
    const current = marks.filter((mark) => mark.kind === "stage" && mark.frame < first).slice(-1);
    const shown = [...current, ...marks.filter((mark) => mark.frame >= first && mark.frame < end)];
    shown.forEach(({ frame, kind, label }, at) => {
      const shape = MARK_SHAPES[kind];
      const x = this.leftPx(Math.max(first, shape ? frame + 0.5 : frame));
      canvas.fillStyle = this.#colours[kind];
      if (shape) {
        canvas.beginPath();
        shape.forEach(([right, down]) => canvas.lineTo(x + right, y + down));
        return canvas.fill();
      }
      if (frame >= first) canvas.fillRect(x, y - 6, 1, 12);
      for (let down = y + 8; frame >= first && kind === "stage" && down < bottomPx; down += 5) canvas.fillRect(x, down, 1, 1);
      const next = Math.min(shown[at + 1]?.frame ?? end, this.#stages.find((it) => it.frame > frame)?.frame ?? end);
      const roomPx = this.leftPx(Math.min(next, end)) - x - 8;
      let text = label;
      while (text.length > FEWEST_LETTERS && canvas.measureText(text).width > roomPx) text = `${text.slice(0, -2)}…`;
      if (canvas.measureText(text).width <= roomPx) canvas.fillText(text, x + 4, y);
    });
  }
}
