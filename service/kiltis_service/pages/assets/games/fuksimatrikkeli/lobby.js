/** @import { Lobby } from "../interface.js" */

import { deckCard } from "./cards.js";
import { loadDeck } from "./deck.js";
import { t } from "./strings.js";

const SHOWCASE = ["f24", "e1", "f11"];

/** @type {Partial<Lobby>} */
export const lobby = {
  pitch: t.pitch,
  usualSeats: () => 3,
  async showcase() {
    const deck = await loadDeck("default");
    return () => SHOWCASE.map((id) => deckCard(deck, id));
  },
};
