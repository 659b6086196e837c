/** @import { Table } from "../interface.js" */

import { nameTag } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { board } from "./board.js";
import { deckOf } from "./deck.js";
import { glimpses, holdings, plays } from "./panels.js";
import { handOf, QUESTIONS } from "./questions.js";
import { FORMULAS, t } from "./strings.js";

/** @type {Partial<Table>} */
export const table = {
  deckOf,
  houseRules: ({ match, deck }) => [
    [t.deckIs, deck.id === "default" ? t.houseDeck : nameTag(deck.name || deck.id)],
    t.scoringIs + formula(match.options.scoring),
    t.deckEndIs[match.options.deck_end],
  ],
  board,
  plays,
  holdings,
  roundOf: (state) => state.round,
  questions: QUESTIONS,
  handOf,
  secrets: glimpses,
  reveal: { opener: "round_started", roundIn: (data) => data.round, event: "cards_revealed" },
  goal: (match) => t.goals[match.options.scoring],
  primer: t.primer,
  recap: (view) => [h("h2", t.whatHappened(view.recap.round)), plays(view), h("details", h("summary", t.why), view.story)],
  routine: ["round_started"],
  unspoken: ["total_counted"],
  scoringNote: (match) => `${t.scoredBy} ${formula(match.options.scoring)}`,
};

/** @param {keyof typeof FORMULAS} scoring */
function formula(scoring) {
  return FORMULAS[scoring];
}
