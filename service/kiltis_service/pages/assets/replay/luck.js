// Each seat's luck in plain words, for the analysis and for a dispute's evidence.

import { seatAvatar, seatTitle } from "../board/seats.js";
import { h } from "../shared/dom.js";
import { signed } from "../shared/format.js";
import { t } from "./analysis-strings.js";

/** @typedef {{ seat: number, luck: number | null, headline: string, text: string, sources: { name: string, count: number, luck: number }[] }} SeatLuck */

/**
 * The reader's own seat comes first.
 * @param {any} match
 * @param {SeatLuck[]} lucks
 */
export function luckList(match, lucks) {
  /** @param {SeatLuck} each */
  const row = ({ seat, headline, text, sources }) =>
    h(
      "li",
      { key: seat },
      h("div.whose", seatAvatar(match.seats[seat]), seatTitle(match, match.seats[seat])),
      h("p", h("strong", `${headline}.`), " ", text),
      h("small.muted", sources.map(({ name, count, luck }) => `${name} (${count}): ${signed(toTenths(luck))}`).join(" · ")),
    );
  return h("ul.luck", [...lucks].sort((a, b) => Number(b.seat === match.you) - Number(a.seat === match.you)).map(row));
}

/**
 * @param {any} match
 * @param {SeatLuck[] | null} lucks Null until the match has ended.
 */
export function luckAsEvidence(match, lucks) {
  return lucks && match.state && [h("h4", t.luck), luckList(match, lucks), h("small.hint", t.partOnly, " ", t.noProof)];
}

/**
 * Halves go away from zero, as they do in the service's sentences. The sum is never minus zero.
 * @param {number} amount
 */
export function toTenths(amount) {
  return (Math.sign(amount) * Math.round(Math.abs(amount) * 10)) / 10 + 0;
}
