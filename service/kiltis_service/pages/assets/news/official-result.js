// What a tournament's officials make of a match's result is in neither the match's stream nor its docket's.

/** @import { Notice } from "./inbox.js" */

import { hasSeat } from "../board/seats.js";
import { FEED, follow } from "../shared/stream.js";
import { onNotices } from "./feed.js";

const RESULT_CHANGED = "match.result_changed";

/**
 * Call it before fetching the match, so that no change slips between, and give the match to what it returns.
 * @param {string} id
 * @returns {(match: any, onChange: () => void) => void}
 */
export function watchOfficialResult(id) {
  let missed = false;
  let tell = () => {
    missed = true;
  };
  const hear = (/** @type {Notice[]} */ notices) => {
    if (!notices.length || notices.some(({ type, data }) => type === RESULT_CHANGED && data.match === id)) tell();
  };
  onNotices(hear);
  return ({ tournament, seats }, onChange) => {
    if (!tournament) return;
    tell = onChange;
    if (missed) onChange();
    // A player has it in their own feed.
    if (hasSeat({ seats })) return;
    follow(FEED, { after: null, query: { tournament: tournament.id, types: RESULT_CHANGED }, minor: true, onEvents: hear, onError: () => {} });
  };
}
