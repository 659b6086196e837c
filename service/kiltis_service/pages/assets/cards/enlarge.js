// A closer look at cards. A tap on a card enlarges it, unless the tap chooses it; a button reaches every card.

import { openDialog } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { strings } from "../shared/language.js";

const t = strings({
  enlarge: { en: "Enlarge cards", fi: "Suurenna kortit" },
  title: { en: "A closer look", fi: "Kortti läheltä" },
  previous: { en: "Previous card", fi: "Edellinen kortti" },
  next: { en: "Next card", fi: "Seuraava kortti" },
  none: { en: "No card is face up yet.", fi: "Yhtään korttia ei ole vielä näkyvissä." },
});

const FACE_UP = ".card[aria-label]:not([aria-hidden=true] *, .enlarged *)";

addEventListener("click", ({ target }) => {
  const card = target instanceof Element && !target.closest("button, a") && target.closest(FACE_UP);
  if (card) enlarge(card, card);
});

/** It starts at a chosen card beside it, or else at the first. */
export function enlargeButton() {
  /** @param {{ currentTarget: Element }} event */
  const onclick = ({ currentTarget }) => {
    const beside = currentTarget.closest("section, dialog");
    enlarge(currentTarget, beside?.querySelector(`.chosen ${FACE_UP}`) ?? beside?.querySelector(FACE_UP));
  };
  return h("button.button.quiet.square.enlarge", { key: "enlarge", type: "button", "aria-label": t.enlarge, title: t.enlarge, onclick }, icon("enlarge"));
}

/**
 * @param {Element} opener
 * @param {Element | null | undefined} first
 */
function enlarge(opener, first) {
  const shown = [...(opener.closest("dialog, main")?.querySelectorAll(FACE_UP) ?? [])];
  // Copies, because play goes on behind the dialog.
  const cards = new Map(shown.map((card) => [card.getAttribute("aria-label"), card.cloneNode(true)]));
  const labels = [...cards.keys()];
  const place = Math.max(0, labels.indexOf(first?.getAttribute("aria-label") ?? null));
  openDialog(t.title, () => (cards.size ? viewer([...cards], place) : h("p", t.none)));
}

/**
 * @param {[string | null, Node][]} cards Each with its words.
 * @param {number} place
 */
function viewer(cards, place) {
  const [frame, caption, count] = [h("div.enlarged", { "aria-hidden": true }), h("p.enlarged-caption", { role: "status" }), h("span.numeric")];
  /** @param {number} by */
  const step = (by) => {
    place = (place + by + cards.length) % cards.length;
    const [words, card] = cards[place];
    frame.replaceChildren(card);
    render(caption, words);
    render(count, `${place + 1} / ${cards.length}`);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => (key === "ArrowLeft" || key === "ArrowRight") && step(key === "ArrowLeft" ? -1 : 1);
  step(0);
  const keys = h(
    "div.row.between",
    { onkeydown },
    h("button.button.square", { "aria-label": t.previous, onclick: () => step(-1) }, icon("back")),
    count,
    h("button.button.square", { "aria-label": t.next, onclick: () => step(1), autofocus: true }, icon("forward")),
  );
  return [frame, cards.length > 1 && keys, caption];
}
