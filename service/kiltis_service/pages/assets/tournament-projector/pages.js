// Lists that do not fit on the wall. They flow into columns, and show a screenful at a time.

import { h } from "../shared/dom.js";
import { drawIndex, fitLeaders, fitType, pagesOf } from "./fitting.js";

const PAGE_MS = 9000;
const turns = new WeakMap();

/** A list with a new `title` or `key` starts from its first page. `width` is the least for a column, in em. */
export function pagedList(kind, title, items, more) {
  const { key, width, count, above, below } = more;
  return h(
    "section.wall-list",
    { key: `${title} ${key}`, class: kind, "aria-label": title },
    h("header", h("h2", title, count), h("p.wall-index")),
    above,
    h("ol.wall-pages", { tabindex: 0, style: { "--column": `${width}em` } }, items),
    below,
  );
}

/** Gives a function to call after each redraw. */
export function turnPages(wall) {
  const show = (forward) => {
    for (const list of wall.querySelectorAll(".wall-pages")) {
      list.style.removeProperty("--end");
      fitType(list);
      const { step, pages } = pagesOf(list);
      const page = ((turns.get(list) ?? 0) + forward) % pages;
      turns.set(list, page);
      list.style.setProperty("--end", `${pages * step - parseFloat(getComputedStyle(list).columnGap) - 1}px`);
      // Somebody who has taken the list in hand keeps their place.
      if (!list.matches(":focus-visible")) list.scrollLeft = page * step;
      drawIndex(list.parentElement.querySelector(".wall-index"), list, page);
    }
    wall.querySelectorAll(".wall-top").forEach(fitLeaders);
  };
  setInterval(() => show(1), PAGE_MS);
  addEventListener("resize", () => show(0));
  return () => show(0);
}
