// A shuffle or a theft is drawn from the cards as they lie, so every card is followed. See "Chance" in docs/verification.md.

/** @import { Draw } from "../../check/scheme.js" */
/** @import { Chance, Drawn } from "../interface.js" */

/** @type {Chance} */
export const chance = {
  follow: (deck) => {
    const cards = new Cards(idsOf([...deck.fuksis, ...deck.effects]));
    return (type, data, draw) => {
      if (type === "restaurants_dealt") return dealt(draw.shuffle(idsOf(deck.restaurants)), data.restaurants);
      if (type === "deck_shuffled") return cards.shuffle(data.order, draw);
      if (type === "card_stolen") return cards.steal(data, draw);
      cards.follow(type, data);
    };
  },
};

/** @param {{ id: string }[]} entries */
function idsOf(entries) {
  return entries.map(({ id }) => id);
}

/** @type {(order: string[], restaurants: { seat: number, restaurant: string }[]) => Drawn} */
function dealt(order, restaurants) {
  return { kind: "deal", due: restaurants.map(({ seat }) => order[seat]), recorded: restaurants.map(({ restaurant }) => restaurant) };
}

class Cards {
  #pile;
  /** @type {string[]} */
  #discards = [];
  /** @type {Map<number, string[]>} */
  #hands = new Map();

  /** @param {string[]} pile */
  constructor(pile) {
    this.#pile = pile;
  }

  /** @type {(order: string[], draw: Draw) => Drawn} */
  shuffle(order, draw) {
    const due = draw.shuffle([...this.#pile, ...this.#discards]);
    [this.#pile, this.#discards] = [[...due], []];
    return { kind: "shuffle", due, recorded: [...order] };
  }

  /** @type {(theft: { seat: number, target: number, card: string }, draw: Draw) => Drawn} */
  steal({ seat, target, card }, draw) {
    const hand = this.#hand(target);
    const due = hand.splice(draw.below(hand.length), 1);
    this.#hand(seat).push(...due);
    return { kind: "theft", due, recorded: [card] };
  }

  /** @type {(type: string, data: any) => void} */
  follow(type, data) {
    if (type === "cards_drawn") this.#hand(data.seat).push(...this.#takeTop(data.count, data.cards));
    if (type === "card_turned") this.#takeTop(1, [data.card]);
    if (type === "cards_revealed") for (const { seat, cards } of data.plays) take(cards, this.#hand(seat));
    if (type === "round_awarded") this.#discards.push(...data.discarded);
    if (type === "scoring_effects_spent") this.#discards.push(...data.cards);
    if (type === "effect_played" && data.acts === "now" && data.origin !== "group") this.#discards.push(data.source);
    if (type === "cards_discarded") for (const { seat, cards } of data.discards) this.#discards.push(...take(cards, this.#hand(seat)));
    if (type === "fuksi_recovered") this.#hand(data.seat).push(...take([data.card], this.#discards));
  }

  /** @type {(count: number, cards: string[]) => string[]} */
  #takeTop(count, cards) {
    if (JSON.stringify(this.#pile.splice(0, count)) !== JSON.stringify(cards)) throw new RangeError("These are not the top of the pile.");
    return cards;
  }

  /** @param {number} seat */
  #hand(seat) {
    const hand = this.#hands.get(seat) ?? [];
    this.#hands.set(seat, hand);
    return hand;
  }
}

/** @type {(cards: string[], from: string[]) => string[]} */
function take(cards, from) {
  for (const card of cards) {
    if (!from.includes(card)) throw new RangeError("The card is not there.");
    from.splice(from.indexOf(card), 1);
  }
  return cards;
}
