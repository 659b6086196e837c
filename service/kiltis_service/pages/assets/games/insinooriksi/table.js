/** @import { Table } from "../interface.js" */

import { h } from "../../shared/dom.js";
import { board } from "./board.js";
import { handOf, isCrowded, study } from "./questions.js";
import { t } from "./strings.js";

/** @type {Partial<Table>} */
export const table = {
  board,
  roundOf: (state) => state.turn,
  roundName: t.turn,
  questions: { play: (position, [card]) => study(position, [card]) },
  handOf,
  docked: true,
  isCrowded,
  reveal: { opener: "turn_started", roundIn: (data) => data.turn, event: "cards_revealed" },
  goal: () => t.goal,
  primer: t.primer,
  recap: ({ recap, story }) => [h("h2", t.whatHappened(recap.round)), story],
  routine: ["turn_started"],
  scoringNote: () => t.tieBreak,
};
