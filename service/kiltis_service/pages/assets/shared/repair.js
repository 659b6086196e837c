// Waiting for the operator to repair a match, a docket or a tournament. Nothing announces a repair, so a page must ask.

import { request } from "./api.js";
import { backOff } from "./connection.js";

/** @typedef {{ code?: string, params: { kind: string, stream: string } }} Damage */

// A repaired match's clock runs at once, so the waits stay at a few seconds.
const FIRST_BACK_OFF = 3;

/** @type {Map<string, Promise<void>>} */
const waits = new Map();

/**
 * @param {any} error
 * @param {string} [kind]
 */
export function isDamage(error, kind) {
  return error.code === "stream_damaged" && (!kind || error.params.kind === kind);
}

/**
 * Resolves once the service has another answer about the stream. All who wait for it share the asking.
 * @param {Damage} damage
 */
export function untilRepaired({ params: { kind, stream } }) {
  const wait = waits.get(stream) ?? keepAsking(addressOf(kind, stream)).finally(() => waits.delete(stream));
  waits.set(stream, wait);
  return wait;
}

/**
 * @param {string} kind
 * @param {string} stream
 */
function addressOf(kind, stream) {
  if (kind === "tournament") return `/v1/tournaments/${stream}?show=mine`;
  return kind === "docket" ? `/v1/matches/${stream.replace(/^d_/, "")}/disputes` : `/v1/matches/${stream}`;
}

/** @param {string} address */
async function keepAsking(address) {
  for (let failures = FIRST_BACK_OFF, retryAfter = 0; ; failures++) {
    await backOff(failures, retryAfter);
    const refusal = await request("GET", address, { tries: 1 }).then(
      () => null,
      (error) => error,
    );
    if (!refusal || !(isDamage(refusal) || refusal.passing || refusal.status === 500)) return;
    retryAfter = refusal.retryAfter;
  }
}
