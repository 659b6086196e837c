// The standings on the wall: the leaders, who stay in view, and everyone, a screenful at a time.

/** @import { Content } from "../games/interface.js" */

import { h } from "../shared/dom.js";
import { t as common } from "../tournament/strings.js";
import { nameWidth, pointLabels } from "./labels.js";
import { pagedList } from "./pages.js";
import { t } from "./strings.js";

/** @typedef {{ entrant: string, rank: number, name: string | null, points: number, final_rank: number | null }} Standing */

const MOST_LEADERS = 10;

/**
 * @param {Standing[]} standings
 * @param {(id: string) => Content} person
 */
export function leaders(standings, person) {
  const top = standings.slice(0, MOST_LEADERS).map(lineAmong(standings, person));
  return h("section.wall-list.leaders", { "aria-label": t.leaders }, h("h2", t.leaders), h("ol.wall-top", top));
}

/**
 * @param {string} title
 * @param {Standing[]} standings
 * @param {(id: string) => Content} person
 */
export function ranking(title, standings, person) {
  const tied = standings.some(({ points }, at) => points === standings[at + 1]?.points);
  const lines = standings.map(lineAmong(standings, person));
  return pagedList("ranking", title, lines, { width: nameWidth(standings) + 5.5, below: tied && h("p.wall-note", t.tiesBroken) });
}

/**
 * @param {Standing[]} standings
 * @param {(id: string) => Content} person
 */
function lineAmong(standings, person) {
  const written = pointLabels(standings.map(({ points }) => points));
  return (/** @type {Standing} */ { entrant, rank, points, final_rank: inFinal }) =>
    h(
      "li",
      { key: entrant, "data-index": rank },
      h("span.rank", { "data-rank": rank }, rank),
      person(entrant),
      // A finalist may stand above somebody with more points.
      inFinal !== null && h("small.finalist", common.final),
      h("strong.wall-points", written(points)),
    );
}
