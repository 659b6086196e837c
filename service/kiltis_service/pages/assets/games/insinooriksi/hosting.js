/** @import { Hosting } from "../interface.js" */

import { t } from "./strings.js";

/** @type {Partial<Hosting>} */
export const hosting = {
  tieBreak: t.motivationHead,
  cardsToPrint: (tournament) => ({ sheet: "insinooriksi", players: Math.max(tournament.entrant_count, tournament.table_size) }),
};
