// Who sits where, from A to Ö: people look for their own name, not for a table.

/** @import { Content } from "../games/interface.js" */
/** @import { Entrant } from "./labels.js" */

import { h } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { alphabetical, nameOf, seatsByName } from "../tournament/names.js";
import { t as common } from "../tournament/strings.js";
import { nameWidth, personLabel, tableLabel } from "./labels.js";
import { pagedList } from "./pages.js";
import { t } from "./strings.js";

/**
 * @typedef {{ table: number, status: string, absent?: string[], resigned?: string[], result: { entrant: string, rank: number, score: number }[] | null }} Table
 * @typedef {{ round: number, status: string, tables: Table[], byes: string[], moved?: string[] }} Round
 * @typedef {Entrant & { table: number | null }} Seat
 */

const MOST_NAMED_MOVES = 8;

/**
 * @param {Round} round
 * @param {(id: string) => Entrant} entrantOf
 * @param {Content} below
 */
export function seating(round, entrantOf, below) {
  /** @type {Seat[]} */
  const seats = alphabetical(seatsByName(round, entrantOf).sort((a, b) => a.number - b.number));
  const tables = new Map(round.tables.map((table) => [table.table, table]));
  const over = (/** @type {Seat} */ seat) => ["finished", "void"].includes(tables.get(seat.table ?? 0)?.status ?? "");
  const changed = new Set(round.moved);
  const moved = new Set(seats.filter((seat) => changed.has(seat.id) && !over(seat)));
  const line = (/** @type {Seat} */ seat) => {
    const table = tables.get(seat.table ?? 0);
    return h(
      "li",
      { key: seat.id, class: [over(seat) && "over", moved.has(seat) && "moved"], "data-index": nameOf(seat) },
      // In front, where it cannot be taken for that of the name in the next column.
      place(seat),
      personLabel(seat),
      table ? over(seat) && outcome(table, seat.id) : h("small", common.bye),
      moved.has(seat) && h("small", t.moved),
    );
  };
  const named = () =>
    [...moved].map((seat) => h("span", { key: seat.id }, place(seat), " ", personLabel(seat), seat.table === null && [" ", h("small", common.bye)]));
  const hundreds = round.tables.length >= 100;
  return pagedList(["seating", hundreds && "hundreds"], t.seating, seats.map(line), {
    key: round.round,
    width: nameWidth(seats) + (hundreds ? 3 : 2.6),
    above:
      moved.size > 0 && h("p.wall-moves", { role: "status" }, h("strong", t.newTable), " ", moved.size > MOST_NAMED_MOVES ? t.manyMoved(moved.size) : named()),
    below,
  });
}

/** @param {Seat} seat */
function place({ table }) {
  return table === null ? h("span.wall-place") : tableLabel(table);
}

/**
 * @param {Table} table
 * @param {string} id
 */
function outcome({ absent, resigned, result }, id) {
  if (absent?.includes(id)) return h("small", t.absent);
  if (resigned?.includes(id)) return h("small", t.resigned);
  const placing = result?.find(({ entrant }) => entrant === id);
  return placing ? h("small.wall-score", { class: placing.rank === 1 && "winner" }, t.score(number(placing.score))) : h("small", common.void);
}
