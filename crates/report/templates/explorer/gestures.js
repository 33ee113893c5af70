// What a mouse, fingers and keys do on the charts.
/* exported listen */

/** A pointer that moves less than this has clicked. */
const DRAG_PX = 6;
const MOUSE_REACH_PX = 3;
const FINGER_REACH_PX = 12;

/**
 * @param {HTMLElement} surface
 * @param {Explorer} explorer
 */
function listen(surface, explorer) {
  listenToPointers(surface, explorer);
  surface.addEventListener("dblclick", () => explorer.showAll());
  surface.addEventListener("wheel", (event) => turnWheel(event, explorer), { passive: false });
  surface.addEventListener("keydown", (event) => pressKey(event, explorer));
}

/**
 * @param {HTMLElement} surface
 * @param {Explorer} explorer
 */
function listenToPointers(surface, explorer) {
  const { timeline } = explorer;
  /** Each pointer that is down: where it came down, and where it is. @type {Map<number, { from: number, x: number }>} */
  const held = new Map();
  let hasPinched = false;
  const frameOf = (/** @type {PointerEvent} */ { clientX, pointerType }) =>
    timeline.frameAt(clientX, pointerType === "touch" ? FINGER_REACH_PX : MOUSE_REACH_PX);
  const spanOf = (/** @type {number[]} */ ...xs) => {
    const [first, end] = xs.map((x) => timeline.pointAt(x)).sort((a, b) => a - b);
    return { first, end };
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, { from: event.clientX, x: event.clientX });
    hasPinched = held.size > 1;
  });
  surface.addEventListener("pointermove", (event) => {
    const pointer = held.get(event.pointerId);
    if (!pointer) return explorer.hover(frameOf(event));
    const other = [...held.values()].find((it) => it !== pointer);
    const [before, now] = [pointer.x, (pointer.x = event.clientX)];
    explorer.hover(undefined);
    explorer.select(hasPinched || Math.abs(now - pointer.from) < DRAG_PX ? undefined : spanOf(pointer.from, now));
    if (other && Math.abs(now - other.x) > DRAG_PX) {
      explorer.zoom(clamp(Math.abs((before - other.x) / (now - other.x)), 0.5, 2), timeline.pointAt(other.x));
    }
  });
  surface.addEventListener("pointerup", (event) => {
    const pointer = held.get(event.pointerId);
    held.delete(event.pointerId);
    explorer.select(undefined);
    if (!pointer || hasPinched) return;
    if (Math.abs(event.clientX - pointer.from) < DRAG_PX) explorer.pick(frameOf(event));
    else explorer.show(spanOf(pointer.from, event.clientX));
  });
  surface.addEventListener("pointercancel", (event) => {
    held.delete(event.pointerId);
    explorer.select(undefined);
  });
  surface.addEventListener("pointerleave", () => explorer.hover(undefined));
}

/**
 * A plain turn still scrolls the page. A touchpad's pinch comes with Ctrl.
 * @param {WheelEvent} event
 * @param {Explorer} explorer
 */
function turnWheel(event, explorer) {
  const { deltaX, deltaY, clientX } = event;
  if (event.ctrlKey || event.metaKey) {
    explorer.zoom(Math.exp(clamp(deltaY, -50, 50) / 100), explorer.timeline.pointAt(clientX));
  } else if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
    explorer.pan((deltaX || deltaY) / 1000);
  } else {
    return;
  }
  explorer.hover(undefined);
  event.preventDefault();
}

/**
 * @param {KeyboardEvent} event
 * @param {Explorer} explorer
 */
function pressKey(event, explorer) {
  const { first, end } = explorer.timeline.view;
  const step = event.shiftKey ? Math.ceil((end - first) / 20) : 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => explorer.pick(explorer.frame - step),
    ArrowRight: () => explorer.pick(explorer.frame + step),
    ArrowUp: () => explorer.zoom(0.5),
    ArrowDown: () => explorer.zoom(2),
    "+": () => explorer.zoom(0.5),
    "=": () => explorer.zoom(0.5),
    "-": () => explorer.zoom(2),
    Home: () => explorer.pick(0),
    End: () => explorer.pick(Infinity),
    Escape: () => explorer.showAll(),
    w: () => explorer.pickWorst(),
    n: () => explorer.pickNextMiss(),
  };
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : (actions[event.key] ?? actions[event.key.toLowerCase()]);
  if (!action) return;
  event.preventDefault();
  action();
}
