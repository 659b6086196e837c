// A deck of Fuksimatrikkelipeli, indexed by id.

import { get } from "../../shared/api.js";

/** The API's deck, with `entries`: every card and group by id, each with a `type` and a `name`. */
export async function loadDeck(id) {
  const deck = await get(`/v1/decks/${encodeURIComponent(id)}`);
  const lists = { fuksi: deck.fuksis, effect: deck.effects, group: deck.groups, restaurant: deck.restaurants };
  const entries = Object.entries(lists).flatMap(([type, list]) =>
    list.map((entry, index) => [entry.id, { ...entry, type, index, name: entry.name || entry.id }]),
  );
  return { ...deck, entries: new Map(entries) };
}

export function deckOf(match) {
  return match.options.deck ? loadDeck(match.options.deck) : null;
}
