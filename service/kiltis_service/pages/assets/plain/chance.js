// The chance of a game that does not say how it is drawn. The page's check says that it was not checked.

/** @import { Chance } from "../games/interface.js" */

/** @type {Chance} */
export const chance = { follow: null };
