// A record's seed, deck and hash chain.

/** @import { Findings } from "./findings.js" */
/** @import { MatchRecord } from "./reading.js" */
/** @import { Fault } from "./strings.js" */

import { fromHex, hex } from "../shared/frames.js";
import { BadJson, parseStrictly } from "./json.js";
import { digest, isHex, keyed } from "./scheme.js";

/** An event whose body is well formed and whose hash holds. @typedef {{ seq: number, type: string, at: string, data: any, hash: string }} Entry */

const GENESIS = "00".repeat(32);
const FIELDS = "at,data,format,seq,stream,type";
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.(?!0{6})\d{6})?Z$/;

/** @type {(previous: string, salt: Uint8Array, body: string) => string} */
export const linkHash = (previous, salt, body) => hex(digest("chain", fromHex(previous), digest("leaf", salt, body)));

/**
 * Gives the events ahead of the first bad one.
 * @param {MatchRecord} record
 * @param {Findings} findings
 */
export function checkChain(record, findings) {
  /** @type {Entry[]} */
  const entries = [];
  for (const { body, hash } of record.events) {
    const [seq, previous] = [entries.length + 1, entries.at(-1)];
    const entry = entryFrom(record.match, seq, body, hash);
    const fault = entry ? (faultOfPlace(record, entry, previous) ?? faultOfLink(record, entry, previous)) : "body";
    if (fault) findings.fail(seq, fault);
    if (fault || !entry) return entries;
    entries.push(entry);
  }
  if (entries.at(-1)?.type === "match_ended") findings.hold("chain", entries.length);
  else findings.fail(entries.length + 1, "cutOff");
  return entries;
}

/** @type {(match: string, seq: number, body: string, hash: string) => Entry | null} */
function entryFrom(match, seq, body, hash) {
  const fields = strictly(body);
  if (!fields || Object.keys(fields).sort().join() !== FIELDS) return null;
  const { format, stream, type, at, data } = fields;
  const typed = typeof type === "string" && typeof at === "string" && TIME.test(at) && Object.getPrototypeOf(data ?? 0) === Object.prototype;
  return typed && format === 1 && stream === match && fields.seq === seq ? { seq, type, at, data, hash } : null;
}

/** @type {(record: MatchRecord, entry: Entry, previous?: Entry) => Fault | undefined} */
function faultOfPlace(record, { type, at, data }, previous) {
  if ((type === "match_created") === Boolean(previous) || previous?.type === "match_ended") return "body";
  if (type === "match_ended" && data.seed !== record.seed) return "seed";
  // Without the Z, a time with no decimals sorts ahead of the same second with some.
  if (previous) return at.slice(0, -1) < previous.at.slice(0, -1) ? "time" : undefined;
  if (!isHex(record.seed) || data.commitment !== hex(digest("commitment", record.match, fromHex(record.seed)))) return "seed";
  const deckHash = typeof record.deck === "string" ? strictly(record.deck) && hex(digest("deck", record.deck)) : null;
  return data.deck_hash === deckHash && deckHash !== undefined ? undefined : "deck";
}

/** @type {(record: MatchRecord, entry: Entry, previous?: Entry) => Fault | undefined} */
function faultOfLink(record, { seq, hash }, previous) {
  return hash === linkHash(previous?.hash ?? GENESIS, keyed(fromHex(record.seed), "salt", seq), record.events[seq - 1].body) ? undefined : "chain";
}

/** @param {string} text */
function strictly(text) {
  try {
    return parseStrictly(text);
  } catch (error) {
    if (!(error instanceof BadJson)) throw error;
  }
}
