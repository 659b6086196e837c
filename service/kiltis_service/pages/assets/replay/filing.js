// The dialogs that open a dispute and add a statement.

import { wordsOf } from "../board/told.js";
import { checkbox, field } from "../shared/controls.js";
import { openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { action } from "../shared/notices.js";
import { t } from "./strings.js";

const LONGEST_TEXT = 2000;

/** Resolves with the dispute, or null. */
export function askForDispute(playback, docket) {
  const { seq } = playback;
  playback.goTo(seq);
  const file = (form) => docket.file("", { seq, reason: form.words, show_referees: Boolean(form.show) });
  return dialog(`dispute ${seq}`, t.disputeEvent(seq), t.sendDispute, file, h("blockquote.quoted", wordsOf(playback.lineAt(seq))), words(t.whatIsWrong), discretion(playback));
}

export function askForStatement(playback, docket, dispute) {
  const file = (form) => docket.file(`/${dispute.id}/statements`, { text: form.words, show_referees: Boolean(form.show) });
  return dialog(`statement ${dispute.id}`, t.addStatement, t.send, file, words(t.yourStatement), discretion(playback));
}

export function dialog(draft, title, verb, file, ...fields) {
  return openDialog(title, (close) =>
    h("form.stack", { "data-draft": draft, onsubmit: action(async (form) => close(await file(form))) }, fields, h("button.button.primary", verb)),
  );
}

export function words(label, autofocus = true) {
  return field(label, h("textarea", { name: "words", rows: 4, required: true, maxlength: LONGEST_TEXT, autofocus }));
}

function discretion({ match, ended }) {
  return h("div", h("small.hint", ended ? t.everyoneReads : t.withheldHint), !ended && match.tournament && checkbox(t.showReferees, { name: "show" }));
}
