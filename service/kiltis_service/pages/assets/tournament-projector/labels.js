// Names and points for the wall. No two people, and no two totals, ever read the same.

/** @import { Content } from "../games/interface.js" */

import { nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { nameOf } from "../tournament/names.js";
import { fixed } from "../tournament/standings.js";
import { t as common } from "../tournament/strings.js";
import { t } from "./strings.js";

/** @typedef {{ id: string, number: number, name: string | null, namesake?: boolean, disqualified?: boolean }} Entrant */

// Enough for any two sums of table points and penalties.
const MOST_DECIMALS = 9;

/**
 * A name is never cut.
 * @param {Entrant} entrant
 * @returns {Content}
 */
export function personLabel({ name, number, namesake, disqualified }) {
  return h(
    "span.wall-person",
    { class: disqualified && "disqualified" },
    nameTag(name),
    namesake && [" ", h("small", `#${number}`)],
    disqualified && [" ", h("small.wall-tag.bad", t.disqualified)],
  );
}

/** @param {number} table */
export function tableLabel(table) {
  return h("strong.wall-place", { role: "img", "aria-label": common.table(table) }, table);
}

/**
 * Gives a function that writes points with two decimals, or as many more as tell all of these apart.
 * @param {number[]} totals
 * @returns {(points: number) => string}
 */
export function pointLabels(totals) {
  const distinct = [...new Set(totals)];
  let decimals = 2;
  while (decimals < MOST_DECIMALS && new Set(distinct.map((each) => fixed(each, decimals))).size < distinct.length) decimals++;
  return (points) => fixed(points, decimals);
}

/**
 * The width in em that holds most of these names on one line. The few longer ones wrap.
 * @param {{ name: string | null }[]} people
 */
export function nameWidth(people) {
  const lengths = people.map((each) => nameOf(each).length).sort((a, b) => a - b);
  return Math.min(15, Math.max(5, 0.53 * (lengths[Math.floor(0.85 * lengths.length)] ?? 0)));
}
