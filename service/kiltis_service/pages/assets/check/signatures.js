// The seal, the players' signatures and the server's receipts.

/** @import { Receipt } from "../shared/witness.js" */
/** @import { Entry } from "./chain.js" */
/** @import { SignatureCheck } from "./ed25519.js" */
/** @import { Findings } from "./findings.js" */
/** @import { MatchRecord } from "./reading.js" */
/** @import { Known } from "./verify.js" */

import { frame, fromHex } from "../shared/frames.js";
import { linkHash } from "./chain.js";
import { isHex, keyId } from "./scheme.js";
import { isByPlayer, joinsAtStart } from "./seats.js";

/** @type {(record: MatchRecord, known: Known, isSigned: SignatureCheck | null, findings: Findings) => Promise<void>} */
export async function checkSeal({ match, seal, events, public_key: key }, known, isSigned, findings) {
  const last = Math.max(events.length, 1);
  if (seal.seq > events.length) return findings.fail(events.length + 1, "cutOff");
  if (seal.seq !== events.length || !isHex(seal.hash) || seal.hash !== events.at(-1)?.hash) return findings.fail(last, "seal");
  if (!isHex(key) || keyId(key) !== seal.key_id) return findings.fail(last, "seal");
  const trusted = known.serverKeys.includes(key);
  if (!trusted && known.onlyTheseKeys) return findings.fail(last, "otherSigner");
  if (!isSigned) return findings.leaveOpen("signatures");
  if (!(await isSigned(key, frame("seal", match, seal.seq, fromHex(seal.hash)), seal.signature))) return findings.fail(last, "seal");
  findings.hold(!trusted ? "seal" : known.onDevice ? "sealBySeenKey" : "sealByGivenKey");
  if (!trusted) findings.leaveOpen(known.serverKeys.length > 0 ? "newKey" : "whoseKey");
}

/** @type {(match: string, entries: Entry[], isSigned: SignatureCheck | null, findings: Findings) => Promise<void>} */
export async function checkPlayers(match, entries, isSigned, findings) {
  const keys = new Map([...joinsAtStart(entries)].map(([seat, join]) => [seat, join.data.key]));
  /** The events that started the match, first opened the latest prompt, and were each seat's last own move. */
  let [started, prompt] = [0, { id: null, seq: 0 }];
  /** @type {Map<unknown, number>} */
  const played = new Map();
  for (const entry of entries) {
    const { seq, type, data } = entry;
    const earliest = type === "move_made" ? prompt.seq : Math.min(prompt.seq, played.get(data.seat) ?? started);
    if (type === "match_started") started = seq;
    if (type === "seat_reassigned" && started) keys.delete(data.seat);
    if (type === "prompt_opened" && data.id !== prompt.id) prompt = { id: data.id, seq };
    if (type === "move_made" && isByPlayer(entry)) played.set(data.seat, seq);
    if ((type !== "move_made" && type !== "seat_forfeited") || !("signature" in data || "seen" in data)) continue;
    const key = keys.get(data.seat);
    const message = Number.isInteger(data.seen) && data.seen >= earliest && data.seen < seq && signedMessage(match, entry, entries);
    if (!message || !isByPlayer(entry) || !isHex(key) || !isHex(data.signature, 64) || (isSigned && !(await isSigned(key, message, data.signature))))
      return findings.fail(seq, "forged");
    if (isSigned) findings.hold("signedMoves");
  }
}

/** @type {(match: string, entry: Entry, entries: Entry[]) => Uint8Array<ArrayBuffer> | null} */
function signedMessage(match, { type, data }, entries) {
  try {
    const seen = fromHex(entries[data.seen - 1].hash);
    return type === "move_made" ? frame("move", match, data.seat, data.prompt, seen, ...data.choices) : frame("resign", match, data.seat, seen);
  } catch {
    return null;
  }
}

/** @type {(record: MatchRecord, known: Known, isSigned: SignatureCheck | null, findings: Findings) => Promise<void>} */
export async function checkReceipts(record, known, isSigned, findings) {
  const keys = new Map([record.public_key, ...known.serverKeys].filter((key) => isHex(key)).map((key) => [keyId(key), key]));
  for (const receipt of known.receipts) {
    const { seq, hash, signature } = receipt;
    const [event, key] = [record.events[seq - 1], keys.get(receipt.key_id)];
    const wellSigned = async () => !isSigned || !key || isSigned(key, frame("receipt", record.match, seq, fromHex(hash)), signature);
    if (!agreesWithItself(receipt) || !(await wellSigned())) findings.fail(seq, "badReceipt");
    else if (event?.body !== receipt.body) findings.fail(seq, "ownMove");
    else if (event.hash !== hash) findings.fail(seq, "otherHistory");
    else if (isSigned && !key) findings.leaveOpen("receiptKeys");
  }
}

/** @param {Receipt} receipt */
function agreesWithItself({ hash, previous_hash: previous, salt, body }) {
  return isHex(previous) && isHex(salt) && hash === linkHash(previous, fromHex(salt), body);
}
