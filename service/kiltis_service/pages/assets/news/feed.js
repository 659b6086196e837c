// Following the signed-in account's feed from where this browser left off.

/** @import { Inbox, Item, Notice } from "./inbox.js" */

import { get, request } from "../shared/api.js";
import { backOff } from "../shared/connection.js";
import { FEED, follow } from "../shared/stream.js";

/** @type {Set<(notices: Notice[]) => void>} */
const listeners = new Set();

/**
 * An empty list means that the feed starts afresh, and anything may have happened.
 * @param {(notices: Notice[]) => void} listener
 */
export function onNotices(listener) {
  listeners.add(listener);
}

/**
 * Files notices in the inbox until `signal` aborts, or the token stops working.
 * @param {Inbox} inbox
 * @param {AbortSignal} signal
 * @param {() => void} onSignedOut
 */
export async function followFeed(inbox, signal, onSignedOut) {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      if (inbox.cursor === null) await startFromNow(inbox, signal);
      await listen(inbox, signal);
    } catch (/** @type {any} */ error) {
      if (signal.aborted) return;
      if (error.code === "invalid_token") return onSignedOut();
      if (["cursor_orphaned", "malformed_request"].includes(error.code)) inbox.cursor = null;
      await backOff(failures, error.retryAfter);
    }
  }
}

/**
 * The past is no news, but a seat or a round that still waits is.
 * @param {Inbox} inbox
 * @param {AbortSignal} signal
 */
async function startFromNow(inbox, signal) {
  const { cursor } = await request("GET", "/v1/feed", { query: { after: "now" }, tries: 1 });
  const me = await get("/v1/me");
  const { tournaments } = await get("/v1/tournaments", { player: me.id });
  /** @type {Item[]} */
  const waiting = [];
  for (const { id, status, you, tournament } of me.matches) if (status === "open" && you === null && !tournament) waiting.push({ kind: "seat", subject: id });
  for (const { id, status } of tournaments) if (["running", "paused"].includes(status)) waiting.push({ kind: "round", subject: id });
  for (const { id, seats, you, tournament } of me.matches) if (seats[you]?.away) waiting.push({ kind: "missed", subject: tournament?.id ?? id, match: id });
  if (signal.aborted) return;
  if (inbox.cursor === null) {
    inbox.startWith(waiting);
    inbox.cursor = cursor;
  }
  for (const listener of listeners) listener([]);
}

/**
 * @param {Inbox} inbox
 * @param {AbortSignal} signal
 */
function listen(inbox, signal) {
  /** @param {Notice[]} notices */
  const onEvents = (notices) => {
    for (const notice of notices) inbox.file(notice);
    inbox.cursor = notices[notices.length - 1].id;
    for (const listener of listeners) listener(notices);
  };
  return new Promise((resolve, onError) => {
    signal.throwIfAborted();
    const stop = follow(FEED, { after: inbox.cursor, minor: true, onEvents, onError });
    signal.addEventListener("abort", () => resolve(stop()));
  });
}
