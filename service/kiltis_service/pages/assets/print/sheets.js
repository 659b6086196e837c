// A4 sheets.

import { h } from "../shared/dom.js";

const CARDS_A_SHEET = 9;

function inBatches(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, batch) => items.slice(batch * size, (batch + 1) * size));
}

/** As many sheets of this `layout` as the items need. `heading()` goes on each. */
export function sheetsOf(layout, items, perSheet, heading = () => null) {
  return inBatches(items, perSheet).map((batch) => h("section.sheet", h("div.printed", heading(), h("div", { class: layout }, batch))));
}

export function cardSheets(cards) {
  return sheetsOf("card-grid", cards.map((card) => h("div.cut-out", card)), CARDS_A_SHEET);
}

export function show(query) {
  location.assign(`/print?${new URLSearchParams(query)}`);
}
