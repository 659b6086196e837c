// How a match ended, after any rulings.

import { tableOf } from "../games/table.js";
import { h } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { isUnscored, seatAvatar, seatName, seatTitle } from "./seats.js";
import { t } from "./strings.js";

export function resultPanel(match, ...actions) {
  const official = match.official_result;
  const absent = match.verdict === "stands" && match.seats.some((seat) => seat.away || seat.stand_in);
  const reported = match.verdict_source === "report";
  const note = match.end_reason === "walkover" ? t.walkover : [tableOf(match.game).scoringNote(match), absent && t.absentLast].filter(Boolean).join(" · ");
  return h(
    "section.result.cloth.stack",
    { key: "result", "aria-label": t.result },
    h("h2", { "data-focus-home": true }, official && icon("trophy"), h("span", headline(match))),
    official ? ranking(match, official) : h("p", match.tournament ? t.seeTournament : t.noResult),
    official && !reported && note && h("small.hint", note),
    match.verdict === "adjusted" && h("p.notice", t.adjustedBy[match.verdict_source] ?? t.adjusted),
    match.result && match.verdict !== "stands" && h("details", h("summary", t.asPlayed), ranking(match, match.result)),
    h("div.row", actions, match.state && h("a.button", { href: `/matches/${match.id}/replay#analysis` }, t.wasItLuck)),
  );
}

export function headline(match) {
  if (match.verdict === "void") return t.voidedBy[match.verdict_source] ?? t.void;
  if (!match.official_result) return t[match.end_reason];
  const winners = match.official_result.filter(({ rank }) => rank === 1).map(({ seat }) => seat);
  if (winners.includes(match.you)) return winners.length > 1 ? t.youShared : t.youWon;
  return winners.length > 1 ? t.sharedWin : t.wins(seatName(match.seats[winners[0]]));
}

export function ranking(match, result) {
  const row = ({ seat, rank, score }) =>
    h(
      "li",
      { key: seat, class: rank === 1 && "first" },
      h("span.rank", `${rank}.`),
      seatAvatar(match.seats[seat]),
      seatTitle(match, match.seats[seat]),
      h("strong.numeric", result === match.official_result && isUnscored(match, score) ? "–" : number(score)),
    );
  return h("ol.ranking", [...result].sort((a, b) => a.rank - b.rank).map(row));
}
