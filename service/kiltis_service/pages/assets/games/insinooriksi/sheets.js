// The cards at their real size, 63 × 88 mm, nine to a sheet.

import { cardSheets, sheetsOf, show } from "../../print/sheets.js";
import { t as printWords } from "../../print/strings.js";
import { field } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { GAME_NAMES } from "../../shared/format.js";
import { action } from "../../shared/notices.js";
import { motivationToken, STUDY_CARDS, studyCard } from "./cards.js";
import { t } from "./strings.js";

const TOKENS_A_SHEET = 70;
const [USUAL_PLAYERS, MOST_PLAYERS, TOKENS_EACH] = [6, 200, 5];

export function studySheets(query) {
  const players = Math.min(MOST_PLAYERS, Math.max(1, parseInt(query.get("players")) || USUAL_PLAYERS));
  const times = (count, make) => Array.from({ length: count }, make).flat();
  const count = h("input", { name: "players", type: "number", required: true, min: 1, max: MOST_PLAYERS, value: players });
  return {
    title: GAME_NAMES.insinooriksi,
    hint: t.studyHint,
    controls: h("form.print-choice", { onsubmit: action((fields) => show({ sheet: "insinooriksi", ...fields })) }, field(t.players, count), h("button.button", printWords.show)),
    sheets: [
      ...cardSheets(times(players, () => STUDY_CARDS.map((card) => studyCard(card)))),
      ...sheetsOf("token-grid", times(players * TOKENS_EACH, motivationToken), TOKENS_A_SHEET),
    ],
  };
}
