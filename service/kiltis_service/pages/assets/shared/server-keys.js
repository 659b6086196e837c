// The service's public keys as this device has seen them. They seldom change, so they are seldom fetched.

import { getAll } from "./api.js";
import { receiptsOf } from "./receipts.js";
import { recall, remember } from "./storage.js";

/** @typedef {{ keys: { key: string, key_id: string }[], at: number }} Seen */

const NAME = "server-keys";
const FRESH_MS = 24 * 3600 * 1000;
/** What this page has fetched the keys for already. */
const reasons = new Set();

/** In hex, the current one first. */
export function knownServerKeys() {
  return seenKeys().keys.map(({ key }) => key);
}

/**
 * Fetches them if they are a day old, or if the stream's latest receipt names another. Says whether it did, and never fails.
 * @param {string} stream A match's, a tournament's or a docket's id.
 */
export async function refreshServerKeys(stream) {
  const { keys, at } = seenKeys();
  const signer = receiptsOf(stream).at(-1)?.key_id;
  const unknown = signer && !keys.some(({ key_id: id }) => id === signer);
  const reason = Math.abs(Date.now() - at) > FRESH_MS || !keys.length ? "old" : unknown && signer;
  if (!reason || reasons.has(reason)) return false;
  reasons.add(reason);
  if (await fetchServerKeys()) return true;
  reasons.delete(reason);
  return false;
}

/** Says whether they came. */
export async function fetchServerKeys() {
  /** @type {Seen["keys"] | null} */
  const fetched = await getAll("/v1/keys", "keys").catch(() => null);
  if (fetched) remember(NAME, { keys: fetched.map(({ key, key_id }) => ({ key, key_id })), at: Date.now() });
  return Boolean(fetched);
}

/** @returns {Seen} */
function seenKeys() {
  return recall(NAME) ?? { keys: [], at: 0 };
}
