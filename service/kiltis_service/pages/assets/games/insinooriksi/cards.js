// The cards, tokens and dice of Insinööriksi.

import { h, svg } from "../../shared/dom.js";
import { studyNames, studyRules, t } from "./strings.js";

export const STUDY_CARDS = ["work", "home", "dronk"];
const MOST_MOTIVATION = 5;

const [WHITE, GOLD, RED, NONE] = ["#fffdf6", "#f4b731", "#c93a22", "none"];
// Each drawing is a list of outlined shapes, as [fill, path], back to front.
const DRAWINGS = {
  work: [
    [RED, "M12 34h76v48H58c-2 5-14 5-16 0H12z"],
    [WHITE, "M50 33c-9-8-21-8-32-6v48c11-2 23-2 32 6z"],
    [WHITE, "M50 33c9-8 21-8 32-6v48c-11-2-23-2-32 6z"],
    [NONE, "M41 41H28l8 10-8 10h13M58 66c5-3 11-4 17-3"],
    [GOLD, "M61 44l20-31 9 6-20 31z"],
    [WHITE, "M61 44l9 6-11 7z"],
  ],
  home: [
    [WHITE, "M64 20h11v22H64z"],
    [WHITE, "M22 48l28-24 28 24v36H22z"],
    [RED, "M9 50l41-36 41 36-7 7-34-29-34 29z"],
    [GOLD, "M53 55h17v16H53z"],
    [NONE, "M61.5 55v16M53 63h17M12 84h76"],
    [RED, "M30 58h15v26H30z"],
  ],
  dronk: [
    [WHITE, "M66 42h12c12 0 12 32 0 32H66v-8h9c5 0 5-16 0-16h-9z"],
    [GOLD, "M23 34h45v46c0 4-3 7-7 7H30c-4 0-7-3-7-7z"],
    [NONE, "M35 56v20M46 52v24M57 52v24"],
    [WHITE, "M22 39c-9-3-7-17 3-17 2-10 15-11 20-5 6-6 17-3 19 4 11 0 14 15 3 18H40v4c0 8-10 8-10 0v-4z"],
  ],
};
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** `card` is "work", "home" or "dronk". */
export function studyCard(card) {
  const label = `${studyNames[card]}: ${studyRules[card]}`;
  const shapes = DRAWINGS[card].map(([fill, d]) => svg("path", { fill, d }));
  return h(
    "span.card.study-card",
    { key: card, class: card, role: "img", "aria-label": label, title: studyNames[card] },
    h("span.card-picture", svg("svg.card-art", { viewBox: "0 0 100 100" }, shapes)),
    h("span.card-name", studyNames[card]),
    h("span.card-text", studyRules[card]),
  );
}

/** It is 1em across. */
export function motivationToken() {
  return svg(
    "svg.token",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("circle", { cx: 12, cy: 12, r: 11 }),
    svg("path", { d: "M12 4.5c1 3.5 5 5 5 9.5a5 5 0 01-10 0c0-2 1-3 2-4 0 1 .5 2 1.5 2 0-3 0-5 1.5-7.5z" }),
  );
}

export function motivationMeter(value) {
  const slots = Array.from({ length: MOST_MOTIVATION }, (_, place) => h("span", { class: place >= value && "spent" }, motivationToken()));
  return h("span.meter", { role: "img", "aria-label": t.motivation(value), title: t.motivation(value) }, slots);
}

export function die(value, key) {
  const pip = (place) => svg("circle", { cx: 6.5 + 5.5 * (place % 3), cy: 6.5 + 5.5 * Math.floor(place / 3), r: 2.1 });
  return svg("svg.die", { key, viewBox: "0 0 24 24", role: "img", "aria-label": t.die(value) }, PIPS[value].map(pip));
}
