/** @import { Print } from "../interface.js" */

import { deckSheets } from "./sheets.js";

/** @type {Partial<Print>} */
export const print = { tab: "Fuksimatrikkeli", sheet: "deck", sheets: deckSheets };
