// Who is using this browser: `{ id, name, token, operator }`, or null for a spectator.

import { onChangeInOtherTab, recall, remember } from "./storage.js";

const listeners = new Set();

export function identity() {
  return recall("identity");
}

export function setIdentity(value) {
  remember("identity", value);
  for (const listener of listeners) listener(value);
}

export function onIdentityChange(listener) {
  listeners.add(listener);
}

// What is on the page was fetched for somebody else, their hand included.
onChangeInOtherTab("identity", (now, before) => {
  if (now?.id !== before?.id) location.reload();
  else for (const listener of listeners) listener(now);
});
