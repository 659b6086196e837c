// Each kind of prompt as a question: its title, how an option looks, and the words on its button.

import { seatAvatar, seatName } from "../../board/seats.js";
import { nameTag } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { number } from "../../shared/format.js";
import { attributeMark, deckCard, effectText } from "./cards.js";
import { ATTRIBUTE_NAMES, t } from "./strings.js";
import { previewTotal } from "./total.js";

/** The seat's own cards, for when it has nothing to choose. */
export function handOf({ match, deck }) {
  const { hand, emphasis } = match.state.players[match.you];
  return { options: hand, layout: "hand", draw: (id) => deckCard(deck, id, emphasis) };
}

export const QUESTIONS = {
  play(live, chosen) {
    const passes = !chosen.length && live.match.prompt.min === 0;
    return {
      ...handOf(live),
      showsHand: true,
      hintBelow: true,
      title: live.match.prompt.min ? t.chooseCards : t.playOrPass,
      hint: chosenEffects(live.deck, chosen),
      summary: runningTotal(live, chosen),
      verb: passes ? t.pass : t.playCards(chosen.length),
    };
  },

  discard(live, chosen) {
    const { prompt, state, seats } = live.match;
    const [cause] = state.pending_actions;
    return {
      ...handOf(live),
      showsHand: true,
      title: t.discard(prompt.min),
      hint: cause ? [seatName(seats[cause.seat]), ": ", actionInWords(live.deck, cause)] : t.handLimit,
      summary: h("strong", `${chosen.length} / ${prompt.min}`),
      verb: t.discardVerb,
    };
  },

  group_effect({ match, deck }) {
    const { name, effect } = deck.entries.get(match.state.group_offer.group);
    return {
      title: t.useGroupEffect,
      hint: [nameTag(name), ": ", h("strong", effectText(effect, "next_round"))],
      draw: (times) => t.times[times] ?? `${times}×`,
    };
  },

  target({ match, deck }) {
    const [action] = match.state.pending_actions;
    const opponent = (seat) => [
      seatAvatar(match.seats[seat]),
      h("span.opponent", seatName(match.seats[seat]), " ", h("small", t.inHand(match.state.players[seat].hand_size))),
    ];
    return { title: t[action.effect.kind], hint: actionInWords(deck, action), draw: opponent };
  },

  card({ match, deck }) {
    const [action] = match.state.pending_actions;
    const { players } = match.state;
    const draw = (id) => {
      const owner = players.find(({ won }) => won.includes(id));
      return [deckCard(deck, id, players[match.you].emphasis), owner && h("small.option-owner", seatName(match.seats[owner.seat]))];
    };
    return { title: t[action.effect.kind], hint: actionInWords(deck, action), layout: "hand", draw };
  },

  vote({ match }) {
    return { title: t.deckIsLow, hint: t.voteHint(match.state.deck_size), draw: (option) => t[option], verb: t.vote };
  },
};

function actionInWords(deck, { source, effect }) {
  return [effectText(effect), " (", nameTag(deck.entries.get(source).name), ")"];
}

// The print on a card in a phone's hand is small.
function chosenEffects(deck, chosen) {
  const effects = chosen.map((id) => deck.entries.get(id)).filter((card) => card.type === "effect");
  return effects.length > 0 && effects.map(({ name, effect }) => [nameTag(name), `: ${effectText(effect)}. `]);
}

function runningTotal({ match, deck }, chosen) {
  const { parts, total, lowestWins } = previewTotal(deck, match.state, match.you, chosen);
  const part = ({ attribute, points }, place) =>
    h(
      "span",
      place > 0 && (points < 0 ? "− " : "+ "),
      attribute && [attributeMark(attribute), h("span.visually-hidden", ATTRIBUTE_NAMES[attribute])],
      ` ${Math.abs(points)} `,
    );
  return [
    h("span.total", h("span.visually-hidden", `${t.total} `), h("strong", number(total))),
    h("span.total-parts", h("span", parts.map(part)), h("small", { class: lowestWins && "lowest" }, lowestWins ? t.lowestWins : t.withCentre)),
  ];
}
