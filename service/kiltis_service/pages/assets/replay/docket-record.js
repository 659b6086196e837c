// A match's disputes and rulings in one signed file.

import { h } from "../shared/dom.js";
import { strings } from "../shared/language.js";
import { recordOffer } from "../shared/record-offer.js";

const t = strings({ title: { en: "The record of these disputes", fi: "Protestien pöytäkirja" } });

/**
 * @param {string} matchId
 * @param {() => void} redraw
 */
export function docketRecord(matchId, redraw) {
  return h("section.panel.docket-record", { key: "docket" }, h("h2", t.title), recordOffer(`d_${matchId}`, `/v1/matches/${matchId}/docket/record`, redraw));
}
