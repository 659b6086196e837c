// Which moves their players signed.

import { h } from "../shared/dom.js";
import { strings } from "../shared/language.js";

const t = strings({
  signed: { en: "signed", fi: "allekirjoitettu" },
  unsigned: { en: "unsigned", fi: "ei allekirjoitettu" },
  marks: {
    en: "A signed move came from whoever holds the seat's key. An unsigned one rests on the service's word: it may have come from another device, or over plain HTTP.",
    fi: "Allekirjoitetun siirron on tehnyt paikan avaimen haltija. Allekirjoittamaton on palvelimen sanan varassa: se on voitu tehdä toisella laitteella tai salaamattomalla yhteydellä.",
  },
});

/** @typedef {{ signed: boolean, data: { by?: string, reason?: string } }} Line A line of the replay, or an entry of the audit log. */

/** @param {Line} line */
export function signedMark({ signed }) {
  return signed && [" ", h("span.badge.good.signature", t.signed)];
}

/**
 * In evidence it matters too that a player's move was not signed.
 * @param {Line} line
 */
export function signedOrNot(line) {
  const byPlayer = line.data.by === "player" || line.data.reason === "resigned";
  return signedMark(line) || (byPlayer && [" ", h("span.badge.signature", t.unsigned)]);
}

/** @param {Line[]} lines */
export function marksExplained(lines) {
  return lines.some(signedOrNot) && h("small.hint", t.marks);
}
