// The lobby's box for a game that has no pitch or pictures.

/** @import { Lobby } from "../games/interface.js" */

/** @type {Lobby} */
export const lobby = {
  pitch: null,
  usualSeats: (offer) => Math.min(offer.max_seats, Math.max(offer.min_seats, 2)),
  showcase: async () => () => null,
};
