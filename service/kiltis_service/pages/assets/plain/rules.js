// The rules page of a game whose rules are not written for the pages.

/** @import { Rules } from "../games/interface.js" */

import { strings } from "../shared/language.js";

const t = strings({
  lead: {
    en: "This game's rules are not written here. Play it against bots to learn it: the table offers only the moves that are allowed, and tells what each one did.",
    fi: "Tämän pelin sääntöjä ei ole kirjoitettu tänne. Opit sen pelaamalla botteja vastaan: pöytä tarjoaa vain sallitut siirrot ja kertoo, mitä kustakin seurasi.",
  },
});

/** @type {Rules} */
export const rules = {
  lead: t.lead,
  sections: [],
  figures: async () => () => null,
  links: () => null,
};
