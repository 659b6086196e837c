// A deck at a glance, so that a slip in its file shows before anything is played or printed.

import { h } from "../../shared/dom.js";
import { counted, listed } from "../../shared/format.js";
import { strings } from "../../shared/language.js";
import { deckCard, groupColour } from "./cards.js";

/**
 * @typedef {{ id: string, name: string }} Entry
 * @typedef {{ name: string, max_seats: number, restaurants: Entry[], groups: Entry[], fuksis: (Entry & { group: string })[], effects: Entry[] }} Deck
 */

const t = strings({
  restaurants: { en: ["restaurant", "restaurants"], fi: ["ravintola", "ravintolaa"] },
  fuksis: { en: ["fuksi", "fuksis"], fi: ["fuksi", "fuksia"] },
  effects: { en: ["effect card", "effect cards"], fi: ["efektikortti", "efektikorttia"] },
  groups: { en: ["group", "groups"], fi: ["ryhmä", "ryhmää"] },
  seats: {
    en: (/** @type {number} */ most) => ` Enough for a table of up to ${most}.`,
    fi: (/** @type {number} */ most) => ` Riittää enintään ${most} hengen pöytään.`,
  },
});

/** @param {Deck} deck As `indexed` gives it. */
export function deckPreview(deck) {
  const count = (/** @type {"restaurants" | "fuksis" | "effects" | "groups"} */ part) => counted(deck[part].length, t[part][0], t[part][1]);
  const group = (/** @type {Entry} */ { id, name }) =>
    h("li.group-size", { style: groupColour(deck, id) }, h("bdi", name), " ", h("b", `(${deck.fuksis.filter((fuksi) => fuksi.group === id).length})`));
  const samples = [deck.fuksis[0], deck.effects[0] ?? deck.fuksis[1], deck.restaurants[0]].filter(Boolean);
  return h(
    "div.stack.tight.deck-preview",
    deck.name && h("strong", h("bdi", deck.name)),
    h("p", `${listed([count("restaurants"), count("fuksis"), count("effects")])}.`, deck.max_seats > 0 && t.seats(deck.max_seats)),
    h("p", `${count("groups")}:`),
    h("ul.group-sizes", deck.groups.map(group)),
    h(
      "div.cards",
      samples.map(({ id }) => deckCard(deck, id)),
    ),
  );
}

/** Links whichever of the cards' style sheets the page lacks. */
export function linkCardStyles() {
  const linked = Array.from(document.querySelectorAll("link"), (link) => link.getAttribute("href"));
  for (const href of ["/assets/cards/cards.css", "/assets/games/style.css"]) {
    if (!linked.includes(href)) document.head.append(h("link", { rel: "stylesheet", href }));
  }
}
