// Players report their own paper table: one proposes its result, and another confirms or rejects it.

/** @import { LiveTournament } from "./live.js" */
/** @import { Entry, Proposal, Round, Table } from "./results.js" */

import { nameTag } from "../shared/controls.js";
import { confirmed } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { button, formDialog, tableTitle } from "./pieces.js";
import { t } from "./result-strings.js";
import { entryList, entryOf, tableAt } from "./results.js";
import { ScoreBoxes } from "./score-boxes.js";
import { t as common } from "./strings.js";

/**
 * Whether the table's own players may report it now.
 * @param {Table} table
 */
export function isForPlayers(table) {
  return table.players_report && (table.status === "playing" || (table.flagged && table.no_referee));
}

/**
 * What a player sees of their own table's report, and can do about it. Null where there is nothing.
 * @param {LiveTournament} live
 * @param {Round} round
 * @param {Table} table
 */
export function ownReport(live, round, table) {
  const { proposal } = table;
  const mayPropose = isForPlayers(table);
  // The dialog outlasts the click, so the button is not kept busy.
  const propose = (/** @type {string} */ label, look = "") => mayPropose && button(label, () => void askForProposal(live, round, table), { look });
  const part = (/** @type {unknown[]} */ ...content) => h("div.own-report", { key: `report ${proposal?.id} ${proposal?.status}` }, content);
  if (live.unsentFor(round.round, table.table)) return h("p", h("span.badge.gold", common.sending));
  if (!proposal) return mayPropose ? part(h("p", t.reportHint), propose(t.reportOurs, "primary big")) : null;

  const answer = (/** @type {string} */ type) => live.send({ type, round: round.round, table: table.table, proposal: proposal.id });
  const reject = button(t.reject, async () => (await confirmed(t.rejectTitle, t.rejectHint, t.rejectVerb)) && answer("reject_result"));
  const list = proposalList(live, table, proposal);
  const me = live.view.you.entrant;
  const agree = button(t.rightAfterAll, () => answer("confirm_result"));
  if (proposal.status === "confirmed" && !table.flagged) return part(list, h("p", whoSaidWhat(live, proposal)), reject);
  if (proposal.status !== "open") {
    const next = [table.no_referee ? t.agreeAnew : t.officialsTold, proposal.confirmed_by && ` ${t.countsMeanwhile}`];
    // A confirmed one is flagged by somebody who rejected an earlier one, and has not answered this.
    const mayBeThem = proposal.status === "confirmed" && ![proposal.by, proposal.confirmed_by].includes(me);
    const notice = h("p.notice.bad", whoSaidWhat(live, proposal), proposal.status === "confirmed" && t.earlierRejected, next);
    return part(
      list,
      notice,
      propose(t.reportAnew, "primary"),
      (mayBeThem || proposal.rejected_by.includes(me)) && agree,
      proposal.status === "confirmed" && reject,
    );
  }
  if (proposal.by === me) return part(list, h("p", t.youReported), propose(t.changeReport));
  const confirm = button(t.confirm, () => answer("confirm_result"), { look: "primary big" });
  return part(h("p", t.isItRight(nameTag(live.entrant(proposal.by)?.name))), list, confirm, reject);
}

/**
 * @param {LiveTournament} live
 * @param {Table} table
 * @param {Proposal} proposal
 */
export function proposalList(live, table, proposal) {
  return entryList(live, table.entrants, /** @type {Entry} */ (entryOf(proposal)));
}

/**
 * @param {LiveTournament} live
 * @param {Proposal} proposal
 */
export function whoSaidWhat(live, { by, confirmed_by: confirmer, rejected_by: rejecters }) {
  const name = (/** @type {string} */ id) => nameTag(live.entrant(id)?.name);
  return [t.reportedBy(name(by)), confirmer && t.confirmedBy(name(confirmer)), rejecters.map((id) => t.rejectedBy(name(id)))];
}

/**
 * @param {LiveTournament} live
 * @param {Round} round
 * @param {Table} table
 */
async function askForProposal(live, round, table) {
  const place = { round: round.round, table: table.table };
  const draft = JSON.stringify(["proposal", place, table.entrants, table.version]);
  const boxes = new ScoreBoxes(live, table.entrants, table.proposal && entryOf(table.proposal), draft);
  const news = h("div", { role: "alert" });
  const stopListening = live.onChange(() => {
    const now = tableAt(live.view, place);
    const others = now?.proposal && now.proposal.id !== table.proposal?.id && now.proposal.by !== live.view.you.entrant;
    render(news, others && h("p.notice.bad", t.reportedMeanwhile));
  });
  const send = () => live.send({ type: "propose_result", ...place, ...boxes.report, if_version: table.version });
  const content = [boxes.element, h("p.muted", t.anotherConfirms), news];
  await formDialog(tableTitle(round, table), content, t.sendReport, send, (/** @type {HTMLFormElement} */ form) => boxes.check(form));
  stopListening();
}
