// Elements and numbers for the page. Names are only ever added as text.
/* exported byId, element, colourOf, clamp, whole, ms, signed */

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * The colour that the style sheet now gives a class, for a canvas.
 * @param {string} className
 */
function colourOf(className) {
  const probe = document.body.appendChild(element("i", className));
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @param {number} value */
function whole(value) {
  return value.toLocaleString("en-US");
}

/** @param {number} us */
function ms(us) {
  return (us / 1000).toFixed(3);
}

/**
 * @param {number} change
 * @param {(value: number) => string} format
 */
function signed(change, format) {
  return change === 0 ? "" : (change > 0 ? "+" : "−") + format(Math.abs(change));
}
