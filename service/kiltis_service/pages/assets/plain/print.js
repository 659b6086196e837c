// The print page of a game that has no cards.

/** @import { Print } from "../games/interface.js" */

import { strings } from "../shared/language.js";

const t = strings({
  title: { en: "Nothing to print", fi: "Ei tulostettavaa" },
  hint: { en: "This game has no cards to print.", fi: "Tässä pelissä ei ole tulostettavia kortteja." },
});

/** @type {Print} */
export const print = {
  tab: null,
  sheets: () => ({ title: t.title, hint: t.hint, sheets: [] }),
};
