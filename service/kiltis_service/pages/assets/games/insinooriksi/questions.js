// The one prompt of Insinööriksi as a question.

import { h } from "../../shared/dom.js";
import { number } from "../../shared/format.js";
import { motivationMeter, STUDY_CARDS, studyCard } from "./cards.js";
import { studyNames, t } from "./strings.js";

/** The seat's own cards, for when it has nothing to choose. */
export function handOf() {
  return { options: STUDY_CARDS, layout: "study", draw: (card) => studyCard(card) };
}

/** Whether the seats take more than a screen. */
export function isCrowded({ seats }) {
  return seats.length > 5;
}

export function study(live, [card]) {
  const { prompt, state, you } = live.match;
  const { motivation, credits } = state.players[you];
  const exhausted = !prompt.options.includes("work");
  return {
    ...handOf(),
    showsHand: true,
    hintBelow: true,
    title: t.chooseCard,
    hint: exhausted && t.noMotivation,
    summary: isCrowded(live.match) && [motivationMeter(motivation), h("strong.numeric", `${number(credits)} ${t.creditsShort}`)],
    verb: card ? t.playNamed(studyNames[card]) : t.play,
  };
}
