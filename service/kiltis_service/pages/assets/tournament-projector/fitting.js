// Sizing the wall's lists by measuring them, and saying what is on each page.

import { h, render } from "../shared/dom.js";

// In em of the wall. The smallest is a 45th of a wide screen's height.
const SMALLEST = 1;
const LARGEST = 3;
const LEADER_SIZES = [1.25, 1.1, 1, 0.85, 0.7, 0.55];
const FEWEST_LEADERS = 3;
const MOST_INDEXED_PAGES = 6;

/** @type {WeakMap<HTMLElement, string>} */
const fitted = new WeakMap();

/**
 * How far one page is from the next, and how many there are.
 * @param {HTMLElement} list
 */
export function pagesOf(list) {
  const gap = Number.parseFloat(getComputedStyle(list).columnGap) || 0;
  const step = list.getBoundingClientRect().width + gap;
  return { step, pages: Math.max(1, Math.ceil((list.scrollWidth + gap - 2) / step - 0.01)) };
}

/**
 * The fewest pages that the smallest type allows, in the largest type that needs no more.
 * @param {HTMLElement} list
 */
export function fitType(list) {
  const state = () => [list.childElementCount, list.offsetWidth, list.offsetHeight, pagesOf(list).pages].join();
  if (fitted.get(list) === state()) return;
  const pagesAt = (/** @type {number} */ size) => {
    list.style.setProperty("--size", `${size}em`);
    // A long name cannot go on in the next column, so in large type it could be taller than the list.
    return list.scrollHeight > list.clientHeight + 1 ? Number.POSITIVE_INFINITY : pagesOf(list).pages;
  };
  const fewest = pagesAt(SMALLEST);
  let [fits, tooLarge] = [SMALLEST, LARGEST];
  while (tooLarge - fits > 0.05) {
    const size = (fits + tooLarge) / 2;
    if (pagesAt(size) <= fewest) fits = size;
    else tooLarge = size;
  }
  pagesAt(fits);
  fitted.set(list, state());
}

/**
 * Hides the leaders that do not fit whole. The type shrinks only if too few would be left.
 * @param {HTMLElement} list
 */
export function fitLeaders(list) {
  const lines = /** @type {HTMLElement[]} */ ([...list.children]);
  const fits = (/** @type {Element} */ line) => line.getBoundingClientRect().bottom <= list.getBoundingClientRect().bottom + 1;
  for (const size of LEADER_SIZES) {
    list.style.setProperty("--size", `${size}em`);
    if (lines.slice(0, FEWEST_LEADERS).every(fits)) break;
  }
  const shown = lines.map(fits);
  for (const [at, line] of lines.entries()) line.style.visibility = shown[at] ? "" : "hidden";
}

/**
 * Fills `index` with what each page runs from and to, as on a dictionary's spine.
 * @param {Element} index
 * @param {HTMLElement} list Its items have `data-index`: a name or a rank.
 * @param {number} current
 */
export function drawIndex(index, list, current) {
  const { step, pages } = pagesOf(list);
  /** @type {string[][]} */
  const held = Array.from({ length: pages }, () => []);
  for (const item of /** @type {HTMLElement[]} */ ([...list.children])) held[Math.floor((item.offsetLeft + 2) / step)]?.push(item.dataset.index ?? "");
  const span = (/** @type {number} */ page) => [guideWord(held[page][0], held[page - 1]?.at(-1)), guideWord(held[page].at(-1), held[page + 1]?.[0])].join("–");
  const tab = (/** @type {number} */ page) => h("bdi", { key: page, "aria-current": page === current && "page" }, span(page));
  render(index, pages > MOST_INDEXED_PAGES ? [tab(current), h("span", `${current + 1} / ${pages}`)] : pages > 1 && held.map((_, page) => tab(page)));
}

/** A rank, or up to three letters of a name: as many as tell it from its neighbour on the other page. */
function guideWord(text = "", neighbour = "") {
  if (/^\d{1,4}$/.test(text)) return text;
  const [letters, others] = [[...text], [...neighbour.toLowerCase()]];
  const differsAt = letters.findIndex((letter, at) => letter.toLowerCase() !== others[at]);
  return letters.slice(0, differsAt < 0 ? 3 : Math.min(3, differsAt + 1)).join("");
}
