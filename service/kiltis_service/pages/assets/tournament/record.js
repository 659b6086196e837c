// The whole tournament in one signed file.

import { h } from "../shared/dom.js";
import { strings } from "../shared/language.js";
import { recordOffer } from "../shared/record-offer.js";

const t = strings({
  title: { en: "Check this tournament", fi: "Tarkista turnaus" },
  hint: {
    en: "One signed file holds the tournament so far, with its ended matches and their rulings. A copy that you keep shows if any of it is changed later.",
    fi: "Yksi allekirjoitettu tiedosto sisältää turnauksen tähän asti, päättyneet ottelut ja ratkaisut mukaan lukien. Tallentamasi kopio paljastaa, jos jotain muutetaan myöhemmin.",
  },
});

/** @param {{ view: { id: string }, path: string, redraw: () => void }} live */
export function recordPanel({ view, path, redraw }) {
  return h("section.panel", { key: "record", "aria-label": t.title }, h("h2", t.title), h("p.muted", t.hint), recordOffer(view.id, `${path}/record`, redraw));
}
