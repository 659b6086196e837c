// Every die and shuffle, derived again from the seed. What is drawn, and from what, is each game's `chance.js` to say.

/** @import { Drawn } from "../games/interface.js" */
/** @import { Entry } from "./chain.js" */
/** @import { Findings } from "./findings.js" */
/** @import { MatchRecord } from "./reading.js" */

import { chanceOf } from "../games/chance.js";
import { fromHex, hex } from "../shared/frames.js";
import { Draw, isHex, keyed } from "./scheme.js";
import { joinsAtStart } from "./seats.js";

/**
 * @typedef {Drawn & { seq: number, seat: unknown, draw: Draw }} Roll
 * @typedef {{ commitment: string, practice: boolean, entropies: number, key: string, rolls: Roll[] }} Working
 */

// No table is this large, and a forged number must not hang the page.
const MOST_SEATS = 1000;

/**
 * @param {MatchRecord} record
 * @param {Entry[]} entries
 * @param {Findings} findings
 * @returns {Working | null}
 */
export function checkChance(record, entries, findings) {
  const { game, commitment, practice_key: practiceKey } = entries[0].data;
  const { follow } = chanceOf(game);
  if (practiceKey) findings.leaveOpen("practice");
  if (!follow) {
    findings.leaveOpen("otherGame");
    return null;
  }
  /** @type {Roll[]} */
  const rolls = [];
  /** @type {Map<string, number>} */
  const earlier = new Map();
  let [seq, started] = [1, false];
  try {
    const entropies = entropiesOf(entries);
    const key = practiceKey ? fromHex(practiceKey) : keyed(fromHex(record.seed), "match-key", ...entropies);
    const next = follow(JSON.parse(record.deck ?? "null"));
    for (const { type, data, ...entry } of entries) {
      seq = entry.seq;
      started ||= type === "match_started";
      const draw = new Draw(key, type, earlier.get(type) ?? 0);
      earlier.set(type, draw.counter + 1);
      const drawn = next(type, data, draw);
      if (!drawn) continue;
      rolls.push({ ...drawn, seq, seat: data.seat, draw });
      if (started && JSON.stringify(drawn.due) === JSON.stringify(drawn.recorded)) continue;
      findings.fail(seq, drawn.kind);
      break;
    }
    findings.hold("chance", rolls.length);
    return { commitment, practice: Boolean(practiceKey), entropies: entropies.filter(({ length }) => length).length, key: hex(key), rolls };
  } catch {
    // The data is a stranger's, so any field may be missing, or name a card that is not there.
    findings.fail(seq, "impossible");
    return null;
  }
}

/** @param {Entry[]} entries */
function entropiesOf(entries) {
  const [{ seats }, joins] = [entries[0].data, joinsAtStart(entries)];
  if (!Number.isInteger(seats) || seats > MOST_SEATS) throw new RangeError("No match has these seats.");
  return Array.from({ length: seats }, (_, seat) => joins.get(seat)?.data.entropy_hash).map((hash) => fromHex(isHex(hash) ? hash : ""));
}
