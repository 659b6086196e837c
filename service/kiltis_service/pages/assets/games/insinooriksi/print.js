/** @import { Print } from "../interface.js" */

import { studySheets } from "./sheets.js";

/** @type {Partial<Print>} */
export const print = { tab: "Insinööriksi", sheets: studySheets };
