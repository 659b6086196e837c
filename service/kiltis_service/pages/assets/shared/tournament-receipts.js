// The receipts of a tournament's commands. A desk gets hundreds in an evening, so they go to IndexedDB, and leave the
// plain storage to the matches'. Only the latest few lie there too: it is written at once, and IndexedDB may be too late.

/** @import { Receipt } from "./witness.js" */

import { inStore, within } from "./database.js";
import { keepReceipt, receiptsOf, warnOfUnkeptReceipts } from "./receipts.js";

const AT_HAND = 5;
const PATIENCE_MS = 5000;

/** @type {Set<Receipt>} Those that IndexedDB has yet to take. */
const unstored = new Set();

/** @param {Receipt | null | undefined} receipt An import that entered nobody has none. */
export async function keepTournamentReceipt(receipt) {
  if (!receipt) return;
  keepReceipt(receipt, AT_HAND);
  unstored.add(receipt);
  // Those at hand go again, in case an earlier page was closed before they were stored.
  /** @type {Receipt[]} */
  const latest = receiptsOf(receipt.match);
  const storing = inStore("receipts", "readwrite", (store) => latest.map((each) => store.put(each, [each.match, each.seq, each.hash]))[0]);
  if (await within(PATIENCE_MS, storing)) unstored.delete(receipt);
  else if (unstored.size > AT_HAND) warnOfUnkeptReceipts();
}

/**
 * All that are kept of a match, a docket or a tournament, oldest first.
 * @param {string} stream
 */
export async function allReceiptsOf(stream) {
  const reading = isTournament(stream) && inStore("receipts", "readonly", (store) => store.getAll(rangeOf(stream)));
  /** @type {Receipt[]} */
  const all = [...((reading && (await within(PATIENCE_MS, reading))) || []), ...unstored, ...receiptsOf(stream)];
  const byHash = new Map(all.filter(({ match }) => match === stream).map((receipt) => [receipt.hash, receipt]));
  return [...byHash.values()].sort((one, other) => one.seq - other.seq);
}

export function forgetTournamentReceipts() {
  unstored.clear();
  return within(
    PATIENCE_MS,
    inStore("receipts", "readwrite", (store) => store.clear()),
  );
}

/** @param {string} stream */
export function isTournament(stream) {
  return stream.startsWith("t_");
}

/** @param {string} stream */
function rangeOf(stream) {
  return IDBKeyRange.bound([stream], [stream, Number.POSITIVE_INFINITY]);
}
