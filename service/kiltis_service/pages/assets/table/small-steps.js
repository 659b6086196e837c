// The events that change so little that a page need not ask for the match again.

/** @typedef {{ seq: number, type: string, data: any }} MatchEvent */

/**
 * The match after as many of the events as can be followed without asking.
 * @param {any} match
 * @param {MatchEvent[]} events
 * @param {(seat: number, player?: string) => boolean} asksFor Whether that seat's step tells the caller more than the event does.
 */
export function stepped(match, events, asksFor) {
  let shown = match;
  for (const { seq, type, data } of events.filter((event) => event.seq > match.seq)) {
    const change = seq === shown.seq + 1 && !asksFor(data.seat, data.player) && seatChange(shown, type, data);
    if (!change) break;
    const seats = shown.seats.map((/** @type {any} */ each) => (each.seat === data.seat ? { ...each, ...change } : each));
    shown = { ...shown, seq, seats, prompt: data.seat === shown.you ? null : shown.prompt };
  }
  return shown;
}

/**
 * @param {any} match
 * @param {string} type
 * @param {any} data
 */
function seatChange(match, type, data) {
  if (type === "move_made") return { waiting: false };
  // A tournament's seat has its name already.
  return type === "player_joined" && match.tournament ? { player: data.player } : null;
}
