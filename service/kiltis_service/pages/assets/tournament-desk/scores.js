// Entering, correcting or voiding one table's result.

import { field } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { toast } from "../shared/notices.js";
import { button, formDialog, tableTitle } from "../tournament/pieces.js";
import { proposalList, whoSaidWhat } from "../tournament/proposals.js";
import { CONFLICT, tellUnsaved } from "../tournament/result-outbox.js";
import { t as words } from "../tournament/result-strings.js";
import { entryIn, entryOf, holds, tableAt } from "../tournament/results.js";
import { ScoreBoxes } from "../tournament/score-boxes.js";
import { conflict, conflictTitle } from "./conflicts.js";
import { t } from "./strings.js";

/** Resolves with true once the table's result is settled. */
export function askForScores(live, round, table) {
  const place = { round: round.round, table: table.table };
  return live.outbox.refusedAt(place) ? askWhichStands(live, place) : askForEntry(live, place, live.outbox.unsentAt(place));
}

/** The entries that the service did not take. They stay on the desk until each is settled. */
export function unsavedEntries(live) {
  const ways = { edit: (report) => void editRefused(live, report, tableAt(live.view, report)), save: (report) => live.send(report).catch(() => tellUnsaved(report)) };
  return live.outbox.refused.map((refused) => {
    const title = conflictTitle(live, refused);
    return h("section.panel.conflict", { key: title, "aria-label": title }, h("h2", title), conflict(live, refused, ways));
  });
}

/** `earlier` is this desk's own entry to start from, in place of the table's result. */
async function askForEntry(live, { round, table: number }, earlier) {
  const place = { round, table: number };
  const table = tableAt(live.view, place);
  if (!table) return askWhichStands(live, place);
  const begun = { type: "report_result", ...place, if_version: earlier?.if_version ?? table.version };
  const decided = table.status !== "playing" || Boolean(earlier);
  // A draft must not cover up a result that has come since it was typed.
  const boxes = new ScoreBoxes(live, table.entrants, earlier ? entryIn(earlier) : entryOf(table), JSON.stringify([begun, table.entrants]));
  const overtaken = () => tableAt(live.view, place)?.version !== live.outbox.versionFor(begun, live.view) && !live.outbox.unsentAt(place);
  const wasRefused = live.outbox.refusedAt(place);
  let open = true;
  const save = async (fields, reason) => {
    const report = { ...begun, ...fields, reason: reason.trim() || null };
    if (overtaken()) return live.outbox.setAside(report, { code: CONFLICT });
    const sending = live.send(report).catch((refusal) => {
      if (!open) return tellUnsaved(report);
      if (refusal.code === CONFLICT) return;
      // The form is still there to be mended.
      if (!wasRefused) live.outbox.discard(place);
      live.redraw();
      throw refusal;
    });
    // With no network there is no answer to wait for, and the next slip is at hand.
    if (navigator.onLine) await sending;
  };
  let voided = false;
  const voidTable = async (_, element) => {
    if (!(await confirmed(t.voidTitle, t.voidHint, t.voidTable))) return;
    // Unless told otherwise, the service knows who has withdrawn or never joined.
    const { absent } = boxes.marks;
    await save({ type: "void_table", ...(absent.length + table.absent.length > 0 && { absent }) }, element.form.elements.reason.value);
    voided = true;
    element.closest("dialog").close();
  };
  const news = h("div", { role: "alert" });
  const stopListening = live.onChange(() => render(news, overtaken() && !news.closest("[aria-busy]") && h("p.notice.bad", words.changedMeanwhile)));
  const content = [
    table.match && h("p.notice", decided ? t.overridesMatch : t.abortsMatch),
    playersReport(live, table, boxes),
    boxes.element,
    h("details", { open: decided }, h("summary", t.reasonOrVoid), h("div.stack.tight", reasonField(earlier), table.status !== "void" && button(t.voidTable, voidTable, { look: "small" }))),
    news,
  ];
  const title = tableTitle(live.view.rounds[round - 1], table);
  const saved = (await formDialog(title, content, t.save, ({ reason }) => save(boxes.report, reason), (form) => boxes.check(form))) || voided;
  open = false;
  stopListening();
  return saved && live.outbox.refusedAt(place) ? askWhichStands(live, place) : saved;
}

function playersReport(live, table, boxes) {
  const { proposal } = table;
  if (!proposal) return null;
  // A confirmed one is the table's result, and is in the boxes already.
  const offered = !proposal.confirmed_by && [proposalList(live, table, proposal), button(words.startFromIt, () => boxes.startFrom(entryOf(proposal)), { look: "small" })];
  return h("section.notice.players-report", { class: table.flagged && "rejected", "aria-label": words.playersReport }, h("p", whoSaidWhat(live, proposal)), offered);
}

/** The typist has been shown `seen`, and may now replace it. */
function editRefused(live, report, seen) {
  return askForEntry(live, report, { ...report, if_version: seen.version });
}

async function askWhichStands(live, place) {
  const refused = live.outbox.refusedAt(place);
  if (!refused) return false;
  const table = tableAt(live.view, place);
  const same = table && !table.flagged && holds(table, refused.report);
  if (same) live.outbox.discard(place);
  live.redraw();
  if (same) {
    toast(words.sameAsSaved);
    return true;
  }
  // It shows the table as it is now, and "Save mine" names that version. A later change is a new conflict.
  const next = await openDialog(conflictTitle(live, refused), (close) =>
    conflict(live, refused, {
      edit: (report) => close(() => editRefused(live, report, table)),
      save: (report) => close(() => live.send(report).then(() => true, () => askWhichStands(live, place))),
      settled: () => close(() => true),
    }),
  );
  return next?.() ?? false;
}

function reasonField(earlier) {
  return field(t.optionalReason, h("input", { name: "reason", value: earlier?.reason, maxlength: 500, autocomplete: "off" }), t.reasonHint);
}
