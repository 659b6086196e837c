// A round's seating, for the door and for the tables, and the entrants' invite slips.

import { get } from "../shared/api.js";
import { nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { qrImage } from "../shared/sharing.js";
import { inviteAddress, tournamentAddress } from "../tournament/addresses.js";
import { alphabetical, nameOf, seatsByName, withNamesakes } from "../tournament/names.js";
import { addressWarning, roundTitle } from "../tournament/pieces.js";
import { t as words } from "../tournament/result-strings.js";
import { headings, MARKS, slipColumns } from "../tournament/slip.js";
import { t as common } from "../tournament/strings.js";
import { sheetsOf } from "./sheets.js";
import { t } from "./strings.js";

const [NAMES_A_SHEET, INVITES_A_SHEET] = [80, 14];
// In millimetres, as in print.css: the room on a sheet, a slip without its seats, and a seat.
const [SHEET_HEIGHT, SLIP_HEIGHT, SEAT_HEIGHT] = [275, 24, 8];

function pathOf(query) {
  return `/v1/tournaments/${encodeURIComponent(query.get("tournament"))}`;
}

export async function seatingSheets(query) {
  const view = await get(pathOf(query));
  const round = view.rounds[query.get("round") - 1] ?? view.rounds.at(-1);
  if (!round) return { title: common.noTables, hint: common.noTablesAdvice, sheets: [] };
  const entrants = new Map(withNamesakes(view.entrants).map((entrant) => [entrant.id, entrant]));
  const seat = (entrant) => h("div", nameTag(nameOf(entrant)), h("strong", entrant.table ?? common.bye));
  const heading = () => h("header", h("h2", nameTag(view.name)), h("p", t.findYourTable(roundTitle(round))));
  const slips = round.mode === "paper" ? round.tables.map((table) => scoreSlip(view, round, table, entrants)) : [];
  const slipRows = Math.floor(SHEET_HEIGHT / (SLIP_HEIGHT + SEAT_HEIGHT * Math.max(...round.tables.map((table) => table.entrants.length))));
  return {
    title: `${view.name ?? common.tournament}: ${roundTitle(round)}`,
    hint: slips.length ? t.seatingAndSlipsHint : t.seatingHint,
    controls: round.status === "paired" && h("p.notice", common.previewHint),
    sheets: [...sheetsOf("name-list", seatsByName(round, (id) => entrants.get(id)).map(seat), NAMES_A_SHEET, heading), ...sheetsOf("slip-grid", slips, 2 * slipRows)],
  };
}

// A longer one gets three smaller lines.
const LONG_NAME = 18;

function scoreSlip(view, round, table, entrants) {
  const columns = slipColumns(view);
  const head = [headings(columns).map((heading, place) => h("th", { class: columns[place].kind }, heading)), MARKS.map((mark) => h("th.mark", words.marks[mark]))];
  const name = (text) => h("th", { scope: "row", class: text?.length > LONG_NAME && "long" }, nameTag(text));
  const row = (id) => h("tr", name(nameOf(entrants.get(id))), columns.map(() => h("td")), MARKS.map(() => h("td.mark")));
  return h(
    "div.score-slip",
    h("h3", common.table(table.table), h("small", roundTitle(round))),
    h("table", h("thead", h("tr", h("td"), head)), h("tbody", table.entrants.map(row))),
  );
}

export async function inviteSheets(query) {
  const [view, { invites }] = await Promise.all([get(pathOf(query), { show: "mine" }), get(`${pathOf(query)}/invites`)]);
  const slip = ({ name, number, invite }) =>
    h(
      "div.invite-slip",
      qrImage(inviteAddress(view.id, invite, number), t.inviteAsQr),
      h("div", h("small", nameTag(view.name)), h("h3", nameTag(name)), h("code", invite), h("small.address", t.scanOrType, " ", tournamentAddress(view.id).replace(/^\w+:\/\//, ""))),
    );
  return {
    title: t.invitesOf(view.name ?? common.tournament),
    hint: invites.length ? t.invitesHint : t.noInvites,
    controls: addressWarning(),
    sheets: sheetsOf("invite-grid", alphabetical(invites).map(slip), INVITES_A_SHEET),
  };
}
