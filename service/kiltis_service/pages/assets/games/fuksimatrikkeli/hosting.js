/** @import { Hosting } from "../interface.js" */

import { h } from "../../shared/dom.js";
import { t as shared } from "../../shared/strings.js";
import { deckOptions, optionsIn, ownDeckField, ruleFields } from "./deck-choice.js";
import { t } from "./strings.js";

/** @type {Partial<Hosting>} */
export const hosting = {
  tableFields: (offer, signUp = undefined) => deckOptions(offer.default_options, signUp),
  tournamentFields: (offer) => h("details", h("summary", t.deckAndScoring), h("div.stack.tight", ownDeckField(), ruleFields(offer.default_options))),
  optionsIn: ({ scoring, deck_end }) => optionsIn({ scoring, deck_end }),
  scoringHelp: () => [" ", h("a", { href: "/score", target: "_blank" }, shared.calculator)],
  cardsToPrint: (tournament) => ({ sheet: "deck", deck: tournament.options.deck }),
};
