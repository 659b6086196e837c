// Choosing Fuksimatrikkeli's deck and rules, for a table, a tournament or printing.

import { post } from "../../shared/api.js";
import { field, select } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { language } from "../../shared/language.js";
import { t } from "./strings.js";

export function deckFileInput(props) {
  return h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.json", ...props });
}

export function ownDeckField() {
  return field(t.ownDeck, deckFileInput({ name: "deck" }), t.ownDeckHint);
}

export function ruleFields(defaults) {
  return [
    field(t.scoring, select({ name: "scoring" }, Object.entries(t.scorings), defaults.scoring)),
    field(t.deckEnd, select({ name: "deck_end" }, Object.entries(t.deckEnds), defaults.deck_end)),
  ];
}

/** The game's options from those fields. A form without them gives none. */
export async function optionsIn({ deck, scoring, deck_end }) {
  const options = scoring ? { scoring, deck_end } : {};
  if (deck?.name) options.deck = await uploadDeck(deck);
  return options;
}

/** Gives its id. The same deck always gets the same one, so an upload is safe to repeat. */
export async function uploadDeck(file) {
  return (await post("/v1/decks", file, { tries: 3 })).id;
}

export function deckOptions(defaults) {
  const template = `/v1/decks/default?format=csv&separator=${language === "fi" ? "semicolon" : "comma"}`;
  return h(
    "details",
    h("summary", t.moreOptions),
    h(
      "div.stack.tight",
      ruleFields(defaults),
      ownDeckField(),
      h("a", { href: template, download: true }, t.deckTemplate),
    ),
  );
}
