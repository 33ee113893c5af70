// @ts-check
// Runs inside the report page. Its value is what the page shows, and whatever is wrong with it.
(() => {
  /** @param {string} selector */
  const all = (selector) => [...document.querySelectorAll(selector)];
  /** @param {string} selector */
  const shown = (selector) => all(selector).filter((it) => it.checkVisibility());

  /** @param {string} colour a computed `rgb(...)` */
  const luminance = (colour) => {
    const [r = 0, g = 0, b = 0] = (colour.match(/[\d.]+/g) ?? [])
      .map((part) => Number(part) / 255)
      .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const paper = luminance(getComputedStyle(document.body).backgroundColor);
  const width = document.documentElement.clientWidth;

  /** @param {Element} element */
  const isFaint = (element) => {
    const style = getComputedStyle(element);
    const ink = luminance(element instanceof SVGElement ? style.fill : style.color);
    return (Math.max(ink, paper) + 0.05) / (Math.min(ink, paper) + 0.05) < 4.5;
  };

  /** @param {Element} label */
  const isCutOrCovered = (label) => {
    const box = label.getBoundingClientRect();
    const overlaps = [...(label.parentElement?.querySelectorAll("text") ?? [])].some((other) => {
      const { left, right, top, bottom } = other.getBoundingClientRect();
      const meets = left < box.right && box.left < right && top + 2 < box.bottom && box.top + 2 < bottom;
      return other !== label && meets;
    });
    return overlaps || box.left < 0 || box.right > width || box.height < 11;
  };

  /**
   * Whether nothing is painted just above the middle of a chart's foot.
   * @param {Element} canvas
   */
  const isBlank = (canvas) => {
    const plot = canvas.parentElement?.querySelector(".u-over");
    if (!(canvas instanceof HTMLCanvasElement && plot instanceof HTMLElement)) return true;
    const [x, y] = [plot.offsetLeft + plot.offsetWidth / 2, plot.offsetTop + plot.offsetHeight - 4];
    return canvas.getContext("2d")?.getImageData(x, y, 1, 1).data[3] === 0;
  };

  /** @type {[string, Element[]][]} */
  const checks = [
    ["scrolls sideways", all("html").filter((root) => root.scrollWidth > width)],
    ["loads", all("link, iframe, [src]:not([src^='data:'])")],
    ["broken picture", [...document.images].filter((image) => image.naturalWidth === 0)],
    ["dead link", all("a").filter((a) => !document.querySelector(a.getAttribute("href") ?? ""))],
    ["empty chart", all(".chart").filter((chart) => !chart.querySelector("path[d^='M']"))],
    ["blank canvas", all("canvas").filter(isBlank)],
    ["label cut or covered", shown(".chart text").filter(isCutOrCovered)],
    ["too faint", shown("h1, p, th, td, dt, dd, a, li, button, small, .chart text").filter(isFaint)],
    ["verdict out of sight", all("h1").filter((h1) => h1.getBoundingClientRect().bottom + scrollY > 400)],
  ];
  return {
    faults: checks.flatMap(([fault, found]) => found.map((e) => `${fault}: ${e.outerHTML.slice(0, 120)}`)),
    dark: paper < 0.5,
    name: document.getElementById("name")?.textContent,
    verdict: document.getElementById("verdict")?.textContent,
    charts: shown(".chart").length,
    pictures: document.images.length,
  };
})();
