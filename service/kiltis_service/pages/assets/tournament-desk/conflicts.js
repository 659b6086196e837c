// An entry that the service did not take, beside what the table holds now, for an official to choose between.

/** @import { LiveTournament } from "../tournament/live.js" */
/** @import { Refused } from "../tournament/result-outbox.js" */
/** @import { Report } from "../tournament/results.js" */

import { h } from "../shared/dom.js";
import { explainCode } from "../shared/problems.js";
import { button, nameList, tableTitle } from "../tournament/pieces.js";
import { CONFLICT } from "../tournament/result-outbox.js";
import { t } from "../tournament/result-strings.js";
import { entryIn, entryList, entryOf, holds, peopleIn, tableAt } from "../tournament/results.js";

/**
 * @typedef {object} Ways
 * @property {(report: Report) => void} edit
 * @property {(report: Report) => Promise<unknown>} save
 * @property {() => void} [settled]
 */

/**
 * @param {LiveTournament} live
 * @param {Refused} refused
 */
export function conflictTitle({ view }, { report }) {
  return `${t.notSaved}: ${tableTitle(view.rounds[report.round - 1] ?? report, report)}`;
}

/**
 * @param {LiveTournament} live
 * @param {Refused} refused
 * @param {Ways} ways
 */
export function conflict(live, { report, code, params }, { edit, save, settled }) {
  const table = tableAt(live.view, report);
  const [mine, saved, seated] = [entryIn(report), table ? entryOf(table) : null, table?.entrants ?? []];
  const typedFor = peopleIn(mine);
  const sameSeats = typedFor.every((entrant) => seated.includes(entrant)) && (mine.void || typedFor.length === seated.length);
  const rivals = code === CONFLICT && table && sameSeats;
  const discard = () => {
    live.outbox.discard(report);
    live.redraw();
    settled?.();
  };
  const why = () => {
    if (!table) return t.roundGone;
    if (!sameSeats) return t.seatsChanged;
    if (code !== CONFLICT) return explainCode(code, params);
    return holds(table, report) ? t.sameAsSaved : t.whichStands;
  };
  const now = saved ? entryList(live, seated, saved, mine) : h("p.muted", `${t.noResult}: `, nameList(seated.map((id) => live.entrant(id))));
  // The key makes the button a new one when the saved entry changes, so that a tap meant for the last one replaces nothing.
  const overwrite = rivals && button(t.saveMine, () => save({ ...report, if_version: table.version }), { key: `save ${table.version}` });
  return [
    h("p", why()),
    h(
      "div.rivals",
      table && h("section", { key: "saved", "aria-label": t.savedNow }, h("h3", t.savedNow), now, saved && h("div.row", button(t.keepSaved, discard))),
      h(
        "section",
        { key: "mine", "aria-label": t.yours },
        h("h3", t.yours),
        entryList(live, seated, mine, saved),
        report.reason && h("q", report.reason),
        h("div.row", overwrite, table && button(t.editMine, () => edit(report)), !saved && button(t.discardMine, discard)),
      ),
    ),
  ];
}
