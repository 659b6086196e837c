// Making or changing a ruling, with the official result before and after it.

import { ranking } from "../board/result.js";
import { seatName } from "../board/seats.js";
import { segmented } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { dialog, words } from "./filing.js";
import { t } from "./strings.js";

/**
 * @typedef {{ seat: number, rank: number, score: number }} Placing
 * @typedef {{ verdict: string | null, official_result: Placing[] | null }} Outcome
 */

/**
 * @param {{ match: any, ended: boolean }} playback
 * @param {{ file: (path: string, body: object) => Promise<unknown>, disputes: any[] }} docket
 * @param {any} dispute
 */
export function askForRuling(playback, docket, dispute) {
  const { match, ended } = playback;
  const inForce = dispute.rulings.at(-1);
  const remedies = ["dismiss", ended && match.state && "adjust", ended && "void"].filter(Boolean).map((type) => [type, t.remedies[type]]);
  const editor = resultEditor(match, inForce?.result ?? match.official_result ?? match.result);
  const [hint, preview] = [h("small.hint"), h("div.outcomes", { role: "status" })];
  let type = inForce?.type ?? "dismiss";

  const draw = () => {
    // Hidden and not removed, so that a look at another remedy loses no typed number.
    editor.hidden = editor.disabled = type !== "adjust";
    render(hint, ended ? t.remedyHints[type] : t.onlyDismiss);
    const dismissed = docket.disputes.find(({ id }) => id === dispute.id).if_dismissed;
    const typed = { verdict: "adjusted", official_result: placingsIn(editor, match) };
    if (ended) render(preview, outcomes(playback.match, type === "adjust" ? typed : type === "void" ? { verdict: "void", official_result: null } : dismissed));
  };
  const choose = (/** @type {string} */ chosen) => {
    type = chosen;
    draw();
  };
  editor.addEventListener("input", draw);
  draw();

  /** @param {Record<string, string>} form */
  const file = (form) => docket.file(`/${dispute.id}/rulings`, { type, reason: form.words, result: type === "adjust" ? placingsIn(editor, match) : undefined });
  const fields = [segmented(t.ruling, "type", remedies, type, choose), hint, editor, preview, words(t.grounds, false)];
  return dialog(`ruling ${dispute.id} ${dispute.rulings.length}`, inForce ? t.ruleAgain : t.rule, t.sendRuling, file, fields);
}

/**
 * @param {any} match
 * @param {Outcome} after
 */
function outcomes(match, after) {
  /** @type {(title: string, outcome: Outcome) => Node} */
  const shown = (title, { official_result: result }) =>
    h("section", { key: title }, h("h3", title), result ? ranking(match, result) : h("p.muted", t.noOfficialResult));
  if (match.verdict_source === "undo") return [h("p.notice", t.roundUndone), shown(t.resultStays, match)];
  const alike = JSON.stringify(after.official_result) === JSON.stringify(match.official_result);
  if (alike) return [shown(t.resultStays, match), disagreement(match, after)];
  const undoes =
    ["report", "ruling"].includes(match.verdict_source) && h("p.notice", match.verdict_source === "report" ? t.outweighsReport : t.undoes[match.verdict]);
  return [undoes, shown(t.resultNow, match), shown(t.resultAfter, after), disagreement(match, after)];
}

/**
 * A referee may mean it, so this only warns. Equal scores can have a tie-break, and the absent rank last anyway.
 * @param {any} match
 * @param {Outcome} outcome
 */
function disagreement({ seats }, { verdict, official_result: result }) {
  if (verdict !== "adjusted" || !result) return null;
  const last = Math.max(...result.map(({ rank }) => rank));
  const rankedByScore = result.filter(({ seat, rank }) => rank < last || !(seats[seat].stand_in || seats[seat].away));
  for (const more of rankedByScore) {
    const less = result.find(({ rank, score }) => score < more.score && rank <= more.rank);
    if (less) return h("p.notice.bad.disagreement", t.disagree(seatName(seats[more.seat]), seatName(seats[less.seat])));
  }
  return null;
}

/**
 * @param {any} match
 * @param {Placing[] | null} current
 * @returns {HTMLFieldSetElement}
 */
function resultEditor(match, current) {
  /** @param {any} seat */
  const row = (seat) => {
    const { rank = 1, score = 0 } = current?.[seat.seat] ?? {};
    /** @type {(name: string, label: string, props: object) => Node} */
    const input = (name, label, props) =>
      h("td", h("input", { type: "number", name: name + seat.seat, required: true, "aria-label": `${label}: ${seat.name ?? seat.seat}`, ...props }));
    const cells = [input("rank", t.rank, { value: rank, min: 1, max: match.seats.length }), input("score", t.score, { value: score, step: 0.001 })];
    return h("tr", h("th", { scope: "row" }, seatName(seat)), cells);
  };
  const head = h("thead", h("tr", h("td"), h("th", t.rank), h("th", t.score)));
  return h("fieldset.result-fields", h("table.result-editor", head, h("tbody", match.seats.map(row))));
}

/**
 * @param {HTMLFieldSetElement} editor
 * @param {{ seats: { seat: number }[] }} match
 * @returns {Placing[]}
 */
function placingsIn(editor, { seats }) {
  const typed = (/** @type {string} */ name) => Number(/** @type {HTMLInputElement} */ (editor.elements.namedItem(name)).value);
  return seats.map(({ seat }) => ({ seat, rank: typed(`rank${seat}`), score: typed(`score${seat}`) }));
}
