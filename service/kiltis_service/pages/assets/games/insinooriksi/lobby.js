/** @import { Lobby } from "../interface.js" */

import { STUDY_CARDS, studyCard } from "./cards.js";
import { t } from "./strings.js";

/** @type {Partial<Lobby>} */
export const lobby = {
  pitch: t.pitch,
  usualSeats: () => 4,
  showcase: async () => () => STUDY_CARDS.map((card) => studyCard(card)),
};
