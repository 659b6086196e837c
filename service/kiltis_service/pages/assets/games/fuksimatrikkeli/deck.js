// A deck of Fuksimatrikkelipeli, indexed by id.

import { get } from "../../shared/api.js";
import { language } from "../../shared/language.js";

export async function loadDeck(id) {
  return indexed(await get(`/v1/decks/${encodeURIComponent(id)}`, { lang: language }));
}

/** The API's deck, with `entries`: every card and group by id, each with a `type` and a `name`. */
export function indexed(deck) {
  const lists = { fuksi: deck.fuksis, effect: deck.effects, group: deck.groups, restaurant: deck.restaurants };
  const entries = Object.entries(lists).flatMap(([type, list]) =>
    list.map((entry, index) => [entry.id, { ...entry, type, index, name: entry.name || entry.id }]),
  );
  return { ...deck, entries: new Map(entries) };
}

export function deckOf(match) {
  return match.options.deck ? loadDeck(match.options.deck) : null;
}
