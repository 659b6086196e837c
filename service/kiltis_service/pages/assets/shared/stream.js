// Server-sent events over fetch, because EventSource could carry a token only in its URL.

import { HUNG_UP, open, request } from "./api.js";
import { nameBots } from "./bot-names.js";
import { backOff, onWake } from "./connection.js";
import { StreamClaim } from "./stream-claims.js";

export const FEED = "/v1/feed/stream";

// The service sends a heartbeat every 10 seconds.
const SILENCE_MS = 25_000;
// For a stream that has no connection of its own.
const POLL_MS = { usual: 1500, minor: 4000, forgotten: 20_000 };
const FORGOTTEN_MS = 180_000;

/**
 * Hands `onEvents` each batch of events after `after`, once and in order, through lost connections and
 * sleep, until the stream is over. `onError` gets a refusal that trying again cannot cure.
 * A `minor` stream is the first to poll when the browser's connections run short.
 * A stream of `states` opens with how things stand, and so has no `after`.
 * Returns a function that stops following.
 */
export function follow(path, { after, query = {}, minor = false, states = false, onEvents, onError }) {
  const following = new AbortController();
  let connection;
  let lookedAt = Date.now();
  const reconnect = () => connection?.abort(HUNG_UP);
  onWake(reconnect, following.signal);
  // Trying again at once shows whether the service is still in reach, long before the silence would.
  addEventListener("offline", reconnect, { signal: following.signal });
  const claim = new StreamClaim(minor, reconnect);

  function stop() {
    following.abort();
    reconnect();
    claim.withdraw();
  }

  function hear(events) {
    failures = 0;
    if (!document.hidden) lookedAt = Date.now();
    if (!events.length || following.signal.aborted) return;
    const last = events.at(-1);
    if (!states) after = path === FEED ? last.id : last.seq;
    onEvents(events);
    if (last.type === "match_ended") stop();
  }

  async function listen() {
    const hangUpLater = () => setTimeout(reconnect, SILENCE_MS);
    let watchdog = hangUpLater();
    try {
      const response = await open("GET", path, { query: { ...query, after }, signal: connection.signal });
      if (response.status === 204) return stop();
      for await (const events of batches(response.body)) {
        clearTimeout(watchdog);
        watchdog = hangUpLater();
        hear(events);
      }
    } finally {
      clearTimeout(watchdog);
      reconnect();
      claim.close();
    }
  }

  async function poll() {
    const interrupted = new Promise((resolve) => connection.signal.addEventListener("abort", resolve));
    const list = path.replace(/\/stream$/, path === FEED || states ? "" : "/events");
    const page = await request("GET", list, { query: { ...query, after, limit: states ? null : 1000 }, tries: 1 });
    hear(states ? [page] : (page.notices ?? page.events));
    after = page.cursor ?? after;
    if (page.next) return;
    const pace = Date.now() - lookedAt > FORGOTTEN_MS ? "forgotten" : minor || states ? "minor" : "usual";
    await Promise.race([interrupted, new Promise((resolve) => setTimeout(resolve, POLL_MS[pace]))]);
  }

  let failures = 0;
  (async () => {
    while (!following.signal.aborted) {
      let retryAfter = 0;
      connection = new AbortController();
      try {
        if (!claim.open()) {
          await poll();
          continue;
        }
        await listen();
      } catch (error) {
        if (following.signal.aborted) return;
        if (!error.passing && error.status !== 500) {
          stop();
          return onError(error);
        }
        retryAfter = error.retryAfter;
      }
      await backOff(failures++, retryAfter);
    }
  })();

  return stop;
}

/** The whole events in each chunk; a heartbeat gives none. Ends quietly when the connection breaks. */
async function* batches(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const lines = (unfinished + decoder.decode(value, { stream: true })).split("\n");
    unfinished = lines.pop();
    yield lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5), nameBots));
  }
}

/** Wraps a refresh so that calls during one run lead to just one more, and replies cannot cross. */
export function coalesced(refresh) {
  let running = null;
  let again = false;
  return () => {
    again = true;
    running ??= (async () => {
      try {
        while (again) {
          again = false;
          await refresh();
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}
