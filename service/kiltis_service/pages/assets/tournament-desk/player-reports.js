// What the desk needs to know of the results that players report themselves.

import { h } from "../shared/dom.js";
import { listed } from "../shared/format.js";
import { strings } from "../shared/language.js";
import { tableTitle } from "../tournament/pieces.js";
import { whoSaidWhat } from "../tournament/proposals.js";
import { flaggedTables } from "../tournament/results.js";

/** @import { Round, Table } from "../tournament/results.js" */
/** @import { Live } from "./seating-commands.js" */

const t = strings({
  flagged: { en: "Players disagree on a result", fi: "Pelaajat ovat eri mieltä tuloksesta" },
  flaggedHint: { en: "Ask at the table, and save the right scores.", fi: "Kysy pöydästä ja tallenna oikeat pisteet." },
  stillCounts: { en: "The result counts meanwhile.", fi: "Tulos on toistaiseksi voimassa." },
  unconfirmed: {
    en: (/** @type {string[]} */ tables) => `Reported, and waiting for a second player: ${tables.length === 1 ? "table" : "tables"} ${listed(tables)}.`,
    fi: (/** @type {string[]} */ tables) =>
      `Ilmoitettu, mutta toisen pelaajan vahvistus puuttuu: ${tables.length === 1 ? "pöytä" : "pöydät"} ${listed(tables)}.`,
  },
  noReferee: {
    en: (/** @type {number} */ table) => `Every official plays at table ${table}.`,
    fi: (/** @type {number} */ table) => `Kaikki toimitsijat pelaavat pöydässä ${table}.`,
  },
  playersWill: {
    en: "Its players will report it from their phones: one enters the result, and another confirms.",
    fi: "Sen pelaajat ilmoittavat tuloksen puhelimillaan: yksi kirjaa ja toinen vahvistaa.",
  },
  needsPhone: { en: "For that, one more of them must claim their invite.", fi: "Sitä varten vielä yhden heistä on lunastettava kutsunsa." },
  nobodyRules: {
    en: "None of them can rule on its match or correct its result.",
    fi: "Kukaan heistä ei voi ratkaista sen protesteja eikä korjata sen tulosta.",
  },
});

/**
 * @param {Live} live
 * @param {(round: Round, table: Table) => unknown} settle Draws the way to a table's scores.
 */
export function flaggedPanel(live, settle) {
  const rows = flaggedTables(live).map(({ round, table }) => {
    const who = table.proposal && whoSaidWhat(live, table.proposal);
    const where = tableTitle(round, table);
    return h("li.row.between", { key: where }, h("div", h("strong", where), h("p.muted", who, table.result && t.stillCounts)), settle(round, table));
  });
  return (
    rows.length > 0 && h("section.panel.disputes", { key: "flagged", "aria-label": t.flagged }, h("h2", t.flagged), h("p", t.flaggedHint), h("ul.list", rows))
  );
}

/** @param {Round} round */
export function unconfirmedLine({ tables }) {
  const waiting = tables.filter(({ proposal }) => proposal?.status === "open").map(({ table }) => String(table));
  return waiting.length > 0 && h("p", { key: "unconfirmed" }, t.unconfirmed(waiting));
}

/**
 * @param {Live} live
 * @param {Round} preview
 */
export function noRefereeWarning(live, { tables }) {
  const table = tables.find((each) => each.no_referee);
  if (!table) return false;
  const phones = table.entrants.filter((id) => live.entrant(id).player).length;
  const words = [t.noReferee(table.table), table.players_report ? t.playersWill : t.nobodyRules, table.players_report && phones < 2 && t.needsPhone];
  return h("p.notice", { key: "referee" }, words.filter(Boolean).join(" "));
}
