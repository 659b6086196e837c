// The cards of Fuksimatrikkelipeli.

import { fitted } from "../../cards/fit.js";
import { h } from "../../shared/dom.js";
import { signed } from "../../shared/format.js";
import { lineIcon } from "../../shared/icons.js";
import { portrait } from "./portrait.js";
import { ATTRIBUTE_NAMES, effectWords, t } from "./strings.js";

const ATTRIBUTES = Object.keys(ATTRIBUTE_NAMES);
const SYMBOLS = {
  tapahtumateho: "M13.5 2L5 14h6l-1 8 9-12h-6.5z",
  hinausmomentti: "M12 7a2.2 2.2 0 100-4.4A2.2 2.2 0 0012 7v14M8 11h8M4 14c1 5 4 7 8 7s7-2 8-7",
  pohina: "M3 10v5h4l11 5V5L7 10zM8 16l1 5M21.5 11v3",
  aritmemetiikka: "M18 7V4H6l7 8-7 8h12v-3",
  lowest_wins: "M12 3v14M6 11l6 6 6-6M5 21h14",
  draw: "M6 3h12v18H6zM12 9v6M9 12h6",
  discard: "M6 3h12v18H6zM9.5 9.5l5 5M14.5 9.5l-5 5",
  steal: "M2 9c6-3 14-3 20 0 0 5-2 8-5 8-2 0-3-2-5-2s-3 2-5 2c-3 0-5-3-5-8zM6.5 11.5l2.5.5M17.5 11.5L15 12",
  peek: "M2 12c2-4 6-7 10-7s8 3 10 7c-2 4-6 7-10 7S4 16 2 12zM12 15a3 3 0 100-6 3 3 0 000 6z",
  recover: "M4 12a8 8 0 103-6.2L4 9M4 4v5h5",
  poach: "M5 3v9a7 7 0 0014 0V3h-4v9a3 3 0 01-6 0V3zM5 7h4M15 7h4",
};
const SCORING = ["bonus", "emphasise", "lowest_wins"];
const NAME_PLACE = { width: 9, height: 3.2, largest: 1.25 };
const BAND_PLACE = { width: 8.4, height: 1.4, largest: 1 };
const CUTLERY = "M5 3v6a2.5 2.5 0 005 0V3M7.5 3v18M18 21V3c-3 1-4 6-4 11h4";

/**
 * A fuksi or an effect card. With `emphasis`, a fuksi shows what it is worth to that restaurant.
 * `when` is as for `effectText`. It is one image to a screen reader.
 */
export function deckCard(deck, id, emphasis, when) {
  const card = deck.entries.get(id);
  if (card.type === "restaurant") return restaurantCard(deck, id);
  return card.type === "fuksi" ? fuksiCard(deck, card, emphasis) : effectCard(card, when);
}

export function restaurantCard(deck, id) {
  const { name, emphasis, index } = deck.entries.get(id);
  const names = emphasis.map((attribute) => ATTRIBUTE_NAMES[attribute]);
  return h(
    "span.card.restaurant-card",
    { role: "img", "aria-label": `${t.restaurant} ${name}: ${names.join(", ")}`, style: colour(index) },
    h("span.awning"),
    h("span.card-symbol", lineIcon(CUTLERY)),
    cardName(name),
    h("span.card-emphasis", emphasis.map((attribute, place) => h("span", attributeMark(attribute), names[place]))),
  );
}

export function cardBack() {
  return h("span.card.back", { "aria-hidden": true }, h("img", { src: "/assets/art/cap.svg", alt: "" }));
}

export function attributeMark(attribute) {
  return h("span.attribute-mark", { class: attribute, title: ATTRIBUTE_NAMES[attribute] }, lineIcon(SYMBOLS[attribute]));
}

export function groupColour(deck, id) {
  return colour(deck.entries.get(id).index);
}

/** `when` overrides the card's own timing, as the centre and groups do for a scoring effect. */
export function effectText(effect, when = effect.when) {
  return effectWords[effect.kind](effect) + (SCORING.includes(effect.kind) && when === "next_round" ? ` ${t.inNextRound}` : "");
}

function fuksiCard(deck, fuksi, emphasis) {
  const group = deck.entries.get(fuksi.group);
  const worth = emphasis?.reduce((sum, attribute) => sum + fuksi[attribute], 0);
  const points = ATTRIBUTES.map((attribute) => `${ATTRIBUTE_NAMES[attribute]} ${fuksi[attribute]}`);
  const groupEffect = group.effect && `${t.groupEffect} ${effectText(group.effect, "next_round")}`;
  const label = [fuksi.name, group.name, emphasis && t.worth(worth), ...points, groupEffect].filter(Boolean).join(", ");
  const point = (attribute) =>
    h(
      "span.card-point",
      { class: [attribute, emphasis && (emphasis.includes(attribute) ? "counts" : "idle")], title: ATTRIBUTE_NAMES[attribute] },
      lineIcon(SYMBOLS[attribute]),
      fuksi[attribute],
    );
  return h(
    "span.card.fuksi-card",
    { key: fuksi.id, role: "img", "aria-label": label, style: colour(group.index) },
    h("span.card-band", h("bdi.fitted", { style: fitted(group.name, BAND_PLACE) }, group.name)),
    h(
      "span.card-picture",
      portrait(fuksi.id),
      group.effect && h("span.card-group-effect", { title: effectText(group.effect, "next_round") }, symbol(group.effect)),
      emphasis && h("span.card-worth", worth),
    ),
    cardName(fuksi.name),
    h("span.card-points", ATTRIBUTES.map(point)),
  );
}

function effectCard({ id, name, effect }, when = effect.when) {
  return h(
    "span.card.effect-card",
    { key: id, role: "img", "aria-label": `${name}: ${effectText(effect, when)}` },
    h("span.card-band", h("span", SCORING.includes(effect.kind) ? t[when] : t.action)),
    h("span.card-symbol", symbol(effect)),
    cardName(name),
    h("span.card-text", effectWords[effect.kind](effect)),
  );
}

function symbol(effect) {
  return effect.kind === "bonus" ? signed(effect.amount) : lineIcon(SYMBOLS[effect.attribute ?? effect.kind]);
}

function cardName(name) {
  return h("span.card-name.fitted", { style: fitted(name, NAME_PLACE) }, h("bdi", name));
}

function colour(index) {
  return { "--suit": `var(--overall-${index % 12})` };
}
