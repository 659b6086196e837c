// Sending commands to a match, and their refusals in words.

import { command, request } from "./api.js";
import { Outbox } from "./outbox.js";
import { keepReceipt } from "./receipts.js";
import { ownPublicKey, withoutKey } from "./signing.js";
import { entropyFor, noteJoined, noteMove } from "./witness.js";

/** The `away_after` of the tables that the pages set for several people. */
export const AWAY_AFTER = 2;

/** Every reply's receipt is kept, and its match goes to `onMatch(match, command)`. */
export function matchOutbox(matchId, onMatch = () => {}) {
  const outbox = new Outbox(`/v1/matches/${matchId}/commands`, ({ match, receipt }, sent) => {
    keepReceipt(receipt);
    if (sent.type === "join") noteJoined(matchId, sent);
    if (sent.type === "move") noteMove(matchId, match.you, sent);
    onMatch(match, sent);
  });
  outbox.fallBackOn(withoutKey);
  return outbox;
}

/** The entropy is this browser's say in the dice, given after the service has committed to its seed. */
export async function joinCommand(match) {
  const key = await ownPublicKey();
  // A second tap or tab sends the join that is on its way.
  return matchOutbox(match.id).unanswered.find(({ type }) => type === "join") ?? { type: "join", entropy: entropyFor(match), ...(key && { key }) };
}

/** Creates a match, sends it these commands, and goes to its page. A command may be a function of the match. */
export async function openTable(settings, commands) {
  const match = await command("/v1/matches", settings);
  const { id } = match;
  const outbox = matchOutbox(id);
  try {
    for (const each of commands) await outbox.send(typeof each === "function" ? await each(match) : each);
  } finally {
    // The table exists, and its own page can finish whatever failed here.
    location.assign(`/matches/${id}`);
  }
  // Until the next page comes, a second tap must not set a second table.
  await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
}

export async function joinAndGo(match) {
  const { id, status, you } = match;
  // If the seat is refused after all, the table's own page shows why.
  if (status === "open" && you === null) await matchOutbox(id).send(await joinCommand(match)).catch(() => {});
  location.assign(`/matches/${id}`);
}

/** Like the join that may follow, it waits for the network however long that takes. */
export async function goToMatch(id) {
  await joinAndGo(await request("GET", `/v1/matches/${id}`, { tries: Infinity }));
}
