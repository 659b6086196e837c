// What this device saw of a match before its end, and what it gave to it. A record is checked against this.

import { randomHex } from "./api.js";
import { identity } from "./identity.js";
import { matchesWithReceipts, receiptsOf } from "./receipts.js";
import { recall, remember, rememberedNames } from "./storage.js";

/**
 * @typedef {{ match: string, seq: number, hash: string, previous_hash: string, body: string, salt: string, key_id: string, signature: string }} Receipt
 * @typedef {{ entropy: string, publicKey?: string, joined?: true }} Offer
 * @typedef {{ seat: number, prompt: number, choices: string[] }} SentMove
 * @typedef {{ commitment: string, at: number, serverKeys: string[], offers: Record<string, Offer>, sent?: SentMove[] }} Notes
 */

const SHELF = "witness.";
/** Notes last as long as their match's receipts do. Of the matches that have none, this many are remembered. */
const MOST_WATCHED = 100;

/**
 * `entropy` and `publicKey` are those of a join that the service took from this device, for the signed-in player. They may have
 * left that seat since. `receipts` and `sent` are of all that the service has taken from this browser.
 * @param {string} matchId
 * @returns {{ commitment: string | null, entropy: string | null, publicKey: string | null, serverKeys: string[], receipts: Receipt[], sent: SentMove[] }}
 */
export function witnessed(matchId) {
  const notes = notesOf(matchId);
  const offer = notes?.offers[identity()?.id];
  const taken = offer?.joined ? offer : null;
  return {
    commitment: notes?.commitment ?? null,
    entropy: taken?.entropy ?? null,
    publicKey: taken?.publicKey ?? null,
    serverKeys: notes?.serverKeys ?? [],
    receipts: receiptsOf(matchId),
    sent: notes?.sent ?? [],
  };
}

/**
 * The first commitment stays. Whatever is first seen after the end proves nothing, so it is not noted.
 * @param {{ id: string, commitment: string, ended_at: string | null }} match
 * @param {string[]} serverKeys
 */
export function noteMatch({ id, commitment, ended_at: ended }, serverKeys = []) {
  if (ended) return;
  const before = notesOf(id);
  if (before && serverKeys.every((key) => before.serverKeys.includes(key))) return;
  if (!before) forgetOldestWatched();
  const notes = before ?? { commitment, at: Date.now(), serverKeys: [], offers: {} };
  remember(SHELF + id, { ...notes, serverKeys: [...new Set([...notes.serverKeys, ...serverKeys])] });
}

/**
 * The signed-in player's say in the dice, the same however often it is asked for. The commitment is noted first.
 * @param {{ id: string, commitment: string, ended_at: string | null }} match
 */
export function entropyFor(match) {
  noteMatch(match);
  const offer = notesOf(match.id)?.offers[identity().id] ?? { entropy: randomHex() };
  noteOffer(match.id, offer);
  return offer.entropy;
}

/**
 * @param {string} matchId
 * @param {{ entropy: string, key?: string }} join As the service took it.
 */
export function noteJoined(matchId, { entropy, key }) {
  // A join that older pages left unsent has entropy from before any note of the commitment.
  if (notesOf(matchId)?.offers[identity()?.id]?.entropy === entropy) noteOffer(matchId, { entropy, publicKey: key, joined: true });
}

/**
 * As it was sent, since a receipt is only the service's word on that.
 * @param {string} matchId
 * @param {number} seat
 * @param {{ prompt: number, choices?: string[] }} move One that the service has taken.
 */
export function noteMove(matchId, seat, { prompt, choices = [] }) {
  const notes = notesOf(matchId);
  if (notes) remember(SHELF + matchId, { ...notes, sent: [...(notes.sent ?? []), { seat, prompt, choices }] });
}

/** @returns {string[]} */
export function witnessedMatches() {
  return rememberedNames(SHELF).map((name) => name.slice(SHELF.length));
}

/** @param {string} matchId */
export function forgetWitnessed(matchId) {
  remember(SHELF + matchId, null);
}

/**
 * @param {string} matchId
 * @returns {Notes | null}
 */
function notesOf(matchId) {
  return recall(SHELF + matchId);
}

/**
 * @param {string} matchId
 * @param {Offer} offer
 */
function noteOffer(matchId, offer) {
  const notes = notesOf(matchId);
  if (notes) remember(SHELF + matchId, { ...notes, offers: { ...notes.offers, [identity().id]: offer } });
}

function forgetOldestWatched() {
  const played = new Set(matchesWithReceipts());
  const watched = witnessedMatches().flatMap((id) => (played.has(id) ? [] : { id, at: notesOf(id)?.at ?? 0 }));
  for (const { id } of watched.sort((one, other) => other.at - one.at).slice(MOST_WATCHED - 1)) forgetWitnessed(id);
}
