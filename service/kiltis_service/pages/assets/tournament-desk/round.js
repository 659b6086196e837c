// The round at the desk: the next step, open disputes, and the tables with their tools.

import { queueRow } from "../board/disputes.js";
import { nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { action, Objection } from "../shared/notices.js";
import { nameOf } from "../tournament/names.js";
import { ownCard } from "../tournament/own-part.js";
import { button, roundTitle, titleOfRound } from "../tournament/pieces.js";
import { t as common } from "../tournament/strings.js";
import { lookAtLatestRound, tablesPanel } from "../tournament/tables.js";
import { nextStep } from "./next-step.js";
import { askForScores } from "./scores.js";
import { t } from "./strings.js";

/** The entrant who has been tapped in the preview, and waits for somebody to swap with. */
let held = null;

export function roundPanel(live) {
  const previewed = live.latest?.status === "paired" && live.isHost;
  if (!previewed || !live.entrant(held)) held = null;
  const tools = {
    seat: (round, entrant) => round.status === "paired" && live.isHost && swapButton(live, entrant),
    actions: (round, table) => round.status !== "paired" && scoresButton(live, round, table),
    above: (round) => round !== live.latest && earlierRound(live, round),
    open: (round, table) => {
      // Whoever types a slip's number and its scores does not look up to see which round is shown.
      if (round.round !== live.latest.round) throw new Objection(t.notByEnter(roundTitle(round)));
      return round.status !== "paired" && !playsAt(live, table) && askForScores(live, round, table);
    },
  };
  return [
    h("div.columns", nextStep(live), live.view.you.entrant && ownCard(live)),
    openDisputes(live),
    previewed && h("p.muted", { key: "swap", role: "status" }, held ? t.swapWith(nameOf(live.entrant(held))) : t.swapHint),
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

function swapButton(live, { id, name }) {
  const onclick = action(async () => {
    const other = held;
    held = other ? null : id;
    live.redraw();
    if (other && other !== id) await live.send({ type: "swap", entrants: [other, id] });
  });
  return h("button.swap", { type: "button", "aria-pressed": held === id, onclick }, nameTag(name));
}

function playsAt({ view }, { entrants }) {
  return entrants.includes(view.you.entrant);
}

function scoresButton(live, round, table) {
  if (playsAt(live, table)) return h("small.hint", live.view.officials.length > 1 ? t.anotherMustScore : t.appointToScore);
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
  return progress.disputed.length > 0 && h("section.panel.disputes", { key: "disputes", "aria-label": t.openDisputes }, h("h2", t.openDisputes), h("ul.list", progress.disputed.map(row)));
}

function ruledDisputes({ view, disputes }) {
  const rows = disputes.filter(({ status }) => status !== "open").reverse().map((dispute) => queueRow(dispute, whereIs(view, dispute)));
  return rows.length > 0 && h("section.panel", { key: "ruled", "aria-label": t.ruledDisputes }, h("h2", t.ruledDisputes), h("ul.list", rows));
}

function whereIs(view, { round, table }) {
  return `${titleOfRound(view, round)} · ${common.table(table)}`;
}
