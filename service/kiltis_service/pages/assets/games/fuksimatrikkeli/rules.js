/** @import { Rules } from "../interface.js" */

import { h } from "../../shared/dom.js";
import { t as shared } from "../../shared/strings.js";
import { deckCard } from "./cards.js";
import { loadDeck } from "./deck.js";
import { fuksimatrikkeli } from "./rules-text.js";

/** @type {Partial<Rules>} */
export const rules = {
  ...fuksimatrikkeli,
  async figures() {
    const deck = await loadDeck("default");
    return (/** @type {{ cards: string[] }} */ { cards }) =>
      h(
        "div.cards.specimens",
        cards.map((id) => deckCard(deck, id)),
      );
  },
  links: () => h("a.button", { href: "/score" }, shared.calculator),
};
