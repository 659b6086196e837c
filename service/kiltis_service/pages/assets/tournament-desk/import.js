// Importing entrants. Each change of the file or the choices is tried as a dry run, and shown.

import { randomHex, request } from "../shared/api.js";
import { fileField } from "../shared/chosen-file.js";
import { checkbox, field } from "../shared/controls.js";
import { openDialog } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { action, toast } from "../shared/notices.js";
import { explain } from "../shared/problems.js";
import { remarkList } from "../shared/remarks.js";
import { loading } from "../shared/states.js";
import { coalesced } from "../shared/stream.js";
import { keepTournamentReceipt } from "../shared/tournament-receipts.js";
import { entrantWording } from "./entrant-remarks.js";
import { RowChoices } from "./import-rows.js";
import { t } from "./strings.js";

export function askForFile(live) {
  const path = `${live.path}/entrants/import`;
  const form = h("div.stack");
  const chosen = { file: null, query: { name_column: null, skip_entered: live.view.entrant_count > 0 } };
  // What was read, with the very request that will enter it. Its key makes a second try harmless.
  let trial = null;
  let columnAsked = false;
  let choices = new RowChoices();

  const tryOut = coalesced(async () => {
    const { body, query } = { body: chosen.file.body, query: { ...chosen.query, ...choices.query() } };
    const outcome = await request("POST", path, { body, query: { ...query, dry_run: true }, tries: 3 }).catch((error) => ({ error }));
    columnAsked ||= outcome.error?.code === "name_column_unclear";
    trial = { ...outcome, sending: { body, query, key: randomHex() } };
  });

  return openDialog(t.importFile, (close) => {
    const change = async (query = {}) => {
      Object.assign(chosen.query, query);
      trial = null;
      draw();
      if (chosen.file) await tryOut();
      draw();
    };
    const onFile = async (file) => {
      chosen.file = file;
      choices = new RowChoices();
      await change();
    };
    const enter = action(async () => {
      const sending = { ...trial.sending, query: { ...trial.sending.query, ...choices.query(trial.rows) } };
      await chosen.file.requireUnchanged().finally(draw);
      const { entrants, receipt } = await request("POST", path, sending);
      keepTournamentReceipt(receipt);
      await live.refresh();
      close();
      toast(t.imported(entrants.length));
    });
    const column = () => h("input", { name: "name_column", autocomplete: "off", onchange: (event) => change({ name_column: event.currentTarget.value.trim() || null }) });
    const count = () => choices.taken(trial?.rows ?? []).length;
    const draw = () =>
      render(
        form,
        fileField({ label: t.file, hint: t.fileHint, accept: ".csv,.tsv,.txt,.xlsx,.ods,.xls" }, chosen.file, onFile),
        chosen.file?.changeNotice(draw),
        chosen.file && h("details", { open: columnAsked }, h("summary", t.otherColumn), field(t.nameColumn, column(), t.nameColumnHint)),
        live.view.entrant_count > 0 && checkbox(t.skipEntered, { checked: chosen.query.skip_entered, onchange: (event) => change({ skip_entered: event.currentTarget.checked }) }),
        h("div.stack.tight", { role: "status" }, trial ? findings(trial, choices) : chosen.file && loading()),
        trial?.error && choices.wayPast(trial.error.faultDetails, change),
        trial?.rows && choices.list(trial.rows, draw),
        count() > 0 && h("button.button.primary", { type: "button", onclick: enter }, t.enterThem(count())),
      );
    draw();
    return form;
  });
}

function findings({ error, rows, warning_details: warnings }, choices) {
  if (error?.faultDetails.length) return [h("p", error.code === "name_column_unclear" ? t.whichColumn : t.mendFile), remarkList(error.faultDetails, entrantWording, "bad")];
  if (error) return h("p.notice.bad", explain(error));
  return choices.summary(rows, warnings);
}
