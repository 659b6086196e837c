// The round at the desk: the next step, open disputes, and the tables with their tools.

import { queueRow } from "../board/disputes.js";
import { h } from "../shared/dom.js";
import { Objection } from "../shared/notices.js";
import { ownCard } from "../tournament/own-part.js";
import { button, roundTitle, titleOfRound } from "../tournament/pieces.js";
import { isForPlayers } from "../tournament/proposals.js";
import { t as common } from "../tournament/strings.js";
import { lookAtLatestRound, tablesPanel } from "../tournament/tables.js";
import { damagedPanel } from "./damage.js";
import { nextStep } from "./next-step.js";
import { flaggedPanel } from "./player-reports.js";
import { askForScores } from "./scores.js";
import { seatTools } from "./seats.js";
import { t } from "./strings.js";

export function roundPanel(live) {
  const seats = seatTools(live);
  const tools = {
    seat: seats.seat,
    actions: (round, table) => seats.actions(round, table) || (round.status !== "paired" && scoresButton(live, round, table)),
    above: (round) => (round === live.latest ? seats.above(round) : earlierRound(live, round)),
    open: (round, table) => {
      // Whoever types a slip's number and its scores does not look up to see which round is shown.
      if (round.round !== live.latest.round) throw new Objection(t.notByEnter(roundTitle(round)));
      // However the form closes, the next slip's number must find an empty box.
      return round.status !== "paired" && !playsAt(live, table) && askForScores(live, round, table).then(() => true);
    },
  };
  return [
    damagedPanel(live, (round, table) => scoresButton(live, round, table)),
    h("div.columns", nextStep(live), live.view.you.entrant && ownCard(live)),
    flaggedPanel(live, (round, table) => scoresButton(live, round, table)),
    openDisputes(live),
    live.latest && tablesPanel(live, tools),
    ruledDisputes(live),
  ];
}

function earlierRound(live, round) {
  const back = button(t.toCurrentRound, () => lookAtLatestRound(live), { look: "small" });
  return h("div.notice.row.between", { key: "earlier" }, h("span", t.earlierRound(roundTitle(round))), back);
}

async function score(live, round, table) {
  await askForScores(live, round, table);
  if (round.round !== live.latest?.round) lookAtLatestRound(live);
}

function playsAt({ view }, { entrants }) {
  return entrants.includes(view.you.entrant);
}

function scoresButton(live, round, table) {
  if (table.entrants.length === 0) return null;
  if (playsAt(live, table)) return h("small.hint", isForPlayers(table) ? t.playersScore : table.no_referee ? t.appointToScore : t.anotherMustScore);
  const awaited = table.status === "playing" && !live.unsentFor(round.round, table.table);
  const label = awaited ? t.enterScores : t.correct;
  const look = awaited && !table.match ? "small primary" : "small";
  // The dialog outlasts the click, so the button is not kept busy.
  return button(label, () => void score(live, round, table), { key: "scores", look, "aria-label": `${label}: ${common.table(table.table)}` });
}

function openDisputes({ view, progress, disputes }) {
  const row = ({ round, table, match }) => {
    const theirs = disputes.filter((dispute) => dispute.match === match && dispute.status === "open");
    if (theirs.length) return theirs.map((dispute) => queueRow(dispute, whereIs(view, dispute)));
    const own = view.rounds[round - 1]?.tables[table - 1]?.entrants.includes(view.you.entrant);
    return h("li.row.between", { key: match }, h("strong", whereIs(view, { round, table })), own && h("span.muted", t.anotherMustRule));
  };
  const open = progress.disputed.filter(({ damaged }) => !damaged);
  return open.length > 0 && h("section.panel.disputes", { key: "disputes", "aria-label": t.openDisputes }, h("h2", t.openDisputes), h("ul.list", open.map(row)));
}

function ruledDisputes({ view, disputes }) {
  const rows = disputes.filter(({ status }) => status !== "open").reverse().map((dispute) => queueRow(dispute, whereIs(view, dispute)));
  return rows.length > 0 && h("section.panel", { key: "ruled", "aria-label": t.ruledDisputes }, h("h2", t.ruledDisputes), h("ul.list", rows));
}

function whereIs(view, { round, table }) {
  return `${titleOfRound(view, round)} · ${common.table(table)}`;
}
