// Tables whose match the service cannot read. The evening waits for an official to settle each.

import { confirmed } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { strings } from "../shared/language.js";
import { button, nameList, tableTitle } from "../tournament/pieces.js";
import { tableAt } from "../tournament/results.js";
import { t as desk } from "./strings.js";

/** @import { Round, Table } from "../tournament/results.js" */
/** @import { Live } from "./seating-commands.js" */
/** @typedef {{ round: number, table: number, match: string, damaged: boolean }} Place */

const t = strings({
  title: { en: "Damaged tables", fi: "Vioittuneet pöydät" },
  hint: {
    en: "The service cannot read these matches or their disputes. Void each table or enter its scores, and the tournament goes on. Give the operator the ids.",
    fi: "Palvelu ei pysty lukemaan näitä pelejä tai niiden protesteja. Mitätöi pöytä tai kirjaa sen pisteet, niin turnaus jatkuu. Kerro tunnisteet ylläpitäjälle.",
  },
});

/**
 * @param {Live} live
 * @returns {Place[]}
 */
export function damagedPlaces(live) {
  /** @type {Place[]} */
  const disputed = live.progress.disputed;
  // A match whose disputes are damaged can still be played to its end.
  const places = [...live.progress.tables, ...disputed.filter((place) => !live.waitAt(place.round, place.table))];
  return places.filter(({ damaged }) => damaged);
}

/**
 * @param {Live} live
 * @param {(round: Round, table: Table) => unknown} settle Draws the way to a table's scores.
 */
export function damagedPanel(live, settle) {
  const rows = damagedPlaces(live)
    .map((place) => row(live, place, settle))
    .filter(Boolean);
  return rows.length > 0 && h("section.panel.disputes", { key: "damaged", "aria-label": t.title }, h("h2", t.title), h("ul.list", rows), h("p", t.hint));
}

/**
 * @param {Live} live
 * @param {Place} place
 * @param {(round: Round, table: Table) => unknown} settle
 */
function row(live, place, settle) {
  const table = tableAt(live.view, place);
  if (!table) return null;
  const round = live.view.rounds[place.round - 1];
  const where = tableTitle(round, table);
  const voidIt = async () => {
    if (!(await confirmed(desk.voidTitle, desk.voidHint, desk.voidTable))) return;
    await live.send({ type: "void_table", round: place.round, table: place.table, if_version: table.version });
  };
  const mayVoid = !table.entrants.includes(live.view.you.entrant);
  return h(
    "li.row.between",
    { key: place.match },
    h("div", h("strong", where), h("p", nameList(table.entrants.map((id) => live.entrant(id)))), h("small.muted", place.match)),
    h("div.row", mayVoid && button(desk.voidTable, voidIt, { look: "small primary", "aria-label": `${desk.voidTable}: ${where}` }), settle(round, table)),
  );
}
