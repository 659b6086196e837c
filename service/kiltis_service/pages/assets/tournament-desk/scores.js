// Entering, correcting or voiding one table's result.

import { hostingOf } from "../games/hosting.js";
import { field, nameTag } from "../shared/controls.js";
import { confirmed } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { nameOf } from "../tournament/names.js";
import { button, formDialog, roundTitle } from "../tournament/pieces.js";
import { t as common } from "../tournament/strings.js";
import { DECIMAL, numberIn, WHOLE } from "./numbers.js";
import { t } from "./strings.js";

/** Resolves with true once a result has been saved. */
export function askForScores(live, round, table) {
  const place = { round: round.round, table: table.table };
  const unsent = live.unsentFor(round.round, table.table);
  const decided = table.status !== "playing" || Boolean(unsent);
  const news = h("div", { role: "alert" });
  let seen = table;
  // Another desk, or the match itself, may give a result while this one is being typed.
  const overtaken = () => {
    const now = live.view.rounds[round.round - 1].tables[table.table - 1];
    if (unsent || resultInWords(live, now) === resultInWords(live, seen)) return false;
    seen = now;
    render(news, h("p.notice.bad", t.overtaken(resultInWords(live, now))));
    news.scrollIntoView({ block: "center" });
    return true;
  };
  const hosting = hostingOf(live.view.game);
  const tieBreak = hosting.tieBreak ?? common.tieBreakValue;
  const row = (id, seat) => {
    const before = (unsent?.scores ?? table.result)?.find(({ entrant }) => entrant === id);
    const box = (name, label, props) => h("input", { name: `${name}${seat}`, "aria-label": `${label}: ${nameOf(live.entrant(id))}`, autocomplete: "off", ...props });
    return [
      nameTag(live.entrant(id).name),
      box("score", t.score, { value: before?.score, required: true, pattern: DECIMAL, title: t.aNumber, inputmode: "decimal", autofocus: seat === 0 }),
      box("tie", tieBreak, { value: before?.tie_break, pattern: WHOLE, title: t.aWholeNumber, inputmode: "numeric" }),
    ];
  };
  const voidTable = async (_, element) => {
    if (overtaken() || !(await confirmed(t.voidTitle, t.voidHint, t.voidTable))) return;
    await live.send({ type: "void_table", ...place, reason: element.form.elements.reason.value.trim() || null });
    element.closest("dialog").close();
  };
  // A draft must not cover up a result that has come since it was typed.
  const draftName = JSON.stringify([place, table.entrants, table.status, table.result]);
  const content = [
    news,
    table.match && h("p.notice", decided ? t.overridesMatch : t.abortsMatch),
    h("div.score-sheet", { "data-draft": draftName }, h("span"), h("span.label", t.score), h("span.label", tieBreak), table.entrants.map(row)),
    h("small.hint", t.tieBreakHint(tieBreak), hosting.scoringHelp()),
    h("details", { open: decided }, h("summary", t.reasonOrVoid), h("div.stack.tight", reasonField(), table.status !== "void" && button(t.voidTable, voidTable, { look: "small" }))),
  ];
  return formDialog(`${roundTitle(round)} · ${common.table(table.table)}`, content, t.save, (typed) => {
    if (overtaken()) return false;
    const scores = table.entrants.map((entrant, seat) => ({ entrant, score: numberIn(typed[`score${seat}`]), tie_break: numberIn(typed[`tie${seat}`]) }));
    return live.send({ type: "report_result", ...place, scores, reason: typed.reason.trim() || null });
  });
}

function resultInWords(live, { status, result }) {
  if (status === "void") return common.void;
  const placing = ({ entrant, score, tie_break: tie }) => `${nameOf(live.entrant(entrant))} ${number(score)}${tie === null ? "" : ` (${tie})`}`;
  return result?.map(placing).join("; ") ?? common.waitingTo.report;
}

function reasonField() {
  return field(t.optionalReason, h("input", { name: "reason", maxlength: 500, autocomplete: "off" }), t.reasonHint);
}
