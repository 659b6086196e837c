// Reading a round of the replay: `{ round, lines, scores }`.

import { wordsOf } from "./told.js";

// These only say who was asked and who answered, which the seats show already.
const ROUTINE = new Set(["prompt_opened", "move_made", "match_ended"]);

/** The data of each event of that type. */
export function happenings(recap, type) {
  return (recap?.lines ?? []).filter((line) => line.type === type).map((line) => line.data);
}

/** The cards that a seat turned over, or undefined before the reveal. */
export function playedBy(recap, seat) {
  return happenings(recap, "cards_revealed")[0]?.plays.find((play) => play.seat === seat)?.cards;
}

export function noteworthyLines(recap, game) {
  const noteworthy = ({ type, data }) => !(ROUTINE.has(type) || game.routine.includes(type)) || data.by === "timeout";
  return recap.lines.filter((line) => line.text && noteworthy(line)).map((line) => ({ ...line, text: wordsOf(line) }));
}
