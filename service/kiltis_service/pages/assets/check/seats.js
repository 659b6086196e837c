// Who sat where once the match began.

/** @import { Entry } from "./chain.js" */

const FREEING = ["player_left", "unseated", "seat_reassigned"];

/**
 * Each seat's `player_joined`, as it stood at the start, or at the end of a match that never started.
 * @param {Entry[]} entries
 */
export function joinsAtStart(entries) {
  /** @type {Map<number, Entry>} */
  const joins = new Map();
  for (const entry of entries) {
    if (entry.type === "match_started") break;
    if (entry.type === "player_joined") joins.set(entry.data.seat, entry);
    if (FREEING.includes(entry.type)) joins.delete(entry.data.seat);
  }
  return joins;
}

/** A move or a resignation that is given as a player's own. @param {Entry} entry */
export function isByPlayer({ type, data }) {
  return (type === "move_made" && data.by === "player") || (type === "seat_forfeited" && data.reason === "resigned");
}
