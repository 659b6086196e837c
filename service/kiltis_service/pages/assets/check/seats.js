// Who sat where once the match began.

/** @import { Entry } from "./chain.js" */
/** @import { Findings } from "./findings.js" */

const FREEING = ["player_left", "unseated", "seat_reassigned"];
const AT_A_SEAT = ["player_joined", "move_made", "seat_forfeited"];

/**
 * A join at no real seat, or after the start, would look taken and yet have no say in the dice.
 * @type {(entries: Entry[], findings: Findings) => void}
 */
export function checkSeats(entries, findings) {
  let started = false;
  for (const { seq, type, data } of entries) {
    started ||= type === "match_started";
    const real = Number.isInteger(data.seat) && data.seat >= 0 && Number.isInteger(entries[0].data.seats) && data.seat < entries[0].data.seats;
    if ((AT_A_SEAT.includes(type) && !real) || (type === "player_joined" && started)) findings.fail(seq, "body");
  }
}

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
