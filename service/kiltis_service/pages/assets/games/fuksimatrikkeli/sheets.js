// A deck's cards at their real size, 63 × 88 mm, nine to a sheet.

import { cardSheets, sheetsOf, show } from "../../print/sheets.js";
import { t as printWords } from "../../print/strings.js";
import { field } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { GAME_NAMES } from "../../shared/format.js";
import { action } from "../../shared/notices.js";
import { deckCard, effectText, groupColour } from "./cards.js";
import { loadDeck } from "./deck.js";
import { DeckPicker } from "./deck-picker.js";
import { t } from "./strings.js";

const GROUPS_A_SHEET = 24;

export async function deckSheets(query) {
  const deck = await loadDeck(query.get("deck") || "default");
  const cards = [...deck.restaurants, ...deck.fuksis, ...deck.effects].map(({ id }) => deckCard(deck, id));
  // A card has room only for the symbol of its group's effect.
  const group = ({ id, effect }) => h("div", h("bdi.group-band", { style: groupColour(deck, id) }, deck.entries.get(id).name), h("span", effectText(effect, "next_round")));
  const key = sheetsOf("group-key", deck.groups.filter(({ effect }) => effect).map(group), GROUPS_A_SHEET, () => h("header", h("h2", t.groupEffects)));
  return { title: deck.name || GAME_NAMES.fuksimatrikkeli, hint: t.deckHint(cards.length), controls: deckChoice(), sheets: [...cardSheets(cards), ...key] };
}

function deckChoice() {
  const use = action(async () => show({ sheet: "deck", deck: await picker.upload() }));
  const picker = new DeckPicker({ label: t.deckFile, onward: () => h("button.button.primary", { type: "button", onclick: use }, printWords.makeSheets) });
  const byId = h("input", { name: "deck", required: true, autocomplete: "off", spellcheck: "false" });
  return h(
    "details",
    h("summary", t.anotherDeck),
    h(
      "div.stack.tight",
      picker.element,
      h("form.print-choice", { onsubmit: action(({ deck }) => show({ sheet: "deck", deck: deck.trim() })) }, field(t.deckId, byId), h("button.button", printWords.show)),
    ),
  );
}
