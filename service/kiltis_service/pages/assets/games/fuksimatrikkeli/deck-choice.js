// Choosing Fuksimatrikkeli's deck and rules, for a table or a tournament.

import { field, select } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { DeckPicker } from "./deck-picker.js";
import { t } from "./strings.js";

// That of the form that is open.
let picker = null;

export function ownDeckField(signUp) {
  picker = new DeckPicker({ label: t.ownDeck, hint: t.ownDeckHint, signUp });
  return picker.element;
}

export function ruleFields(defaults) {
  return [
    field(t.scoring, select({ name: "scoring" }, Object.entries(t.scorings), defaults.scoring)),
    field(t.deckEnd, select({ name: "deck_end" }, Object.entries(t.deckEnds), defaults.deck_end)),
  ];
}

/** The game's options from those fields. A form without them gives none. */
export async function optionsIn({ scoring, deck_end }) {
  const options = scoring ? { scoring, deck_end } : {};
  const deck = await picker?.upload();
  return deck ? { ...options, deck } : options;
}

export function deckOptions(defaults, signUp) {
  return h("details", h("summary", t.moreOptions), h("div.stack.tight", ruleFields(defaults), ownDeckField(signUp)));
}
