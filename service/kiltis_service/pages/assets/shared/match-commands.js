// Sending commands to a match, and their refusals in words.

import { command, randomHex } from "./api.js";
import { Outbox } from "./outbox.js";
import { keepReceipt } from "./receipts.js";

/** The `away_after` of the tables that the pages set for several people. */
export const AWAY_AFTER = 2;

/** Every reply's receipt is kept, and its match goes to `onMatch(match, command)`. */
export function matchOutbox(matchId, onMatch = () => {}) {
  return new Outbox(`/v1/matches/${matchId}/commands`, ({ match, receipt }, sent) => {
    keepReceipt(receipt);
    onMatch(match, sent);
  });
}

/** The entropy is this browser's say in the dice, given after the service has committed to its seed. */
export function joinCommand() {
  return { type: "join", entropy: randomHex() };
}

/** Creates a match, sends it these commands, and goes to its page. */
export async function openTable(request, commands) {
  const { id } = await command("/v1/matches", request);
  const outbox = matchOutbox(id);
  try {
    for (const each of commands) await outbox.send(each);
  } finally {
    // The table exists, and its own page can finish whatever failed here.
    location.assign(`/matches/${id}`);
  }
  // Until the next page comes, a second tap must not set a second table.
  await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
}

export async function joinAndGo({ id, status, you }) {
  // If the seat is refused after all, the table's own page shows why.
  if (status === "open" && you === null) await matchOutbox(id).send(joinCommand()).catch(() => {});
  location.assign(`/matches/${id}`);
}
