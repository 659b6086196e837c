/** @import { Rules } from "../interface.js" */

import { h } from "../../shared/dom.js";
import { STUDY_CARDS, studyCard } from "./cards.js";
import { insinooriksi } from "./rules-text.js";

/** @type {Partial<Rules>} */
export const rules = {
  ...insinooriksi,
  figures: async () => (texts) =>
    h(
      "dl.study-rules",
      STUDY_CARDS.map((card) => [h("dt", studyCard(card)), h("dd", texts[card])]),
    ),
};
