// Which streams may be open. Over plain HTTP all tabs share six connections to a host, and have no Web Locks.
//
// So each stream has a claim in storage, and every tab ranks the claims alike. A stream that ranks too low polls.
// No tab ever waits for another, so one that crashes or hangs only makes the others poll.

import { randomHex } from "./api.js";
import { onChangesInOtherTabs, recall, remember, rememberedNames } from "./storage.js";

/** @typedef {{ name: string, minor: boolean, usedAt: number, renewedAt: number, open: boolean }} Claim */

const SHELF = "stream.";
const MOST_OPEN = 3;
// A tab that has fallen silent has either crashed or hangs with its connections open, and nobody can tell which.
const MOST_WITH_SILENT = 4;
const RENEW_MS = 15_000;
const SILENT_MS = 3 * RENEW_MS;
const FORGOTTEN_MS = 6 * 3_600_000;

/** @type {Set<StreamClaim>} */
const own = new Set();
let usedAt = Date.now();
let left = false;

export class StreamClaim {
  #name = SHELF + randomHex(8);
  #minor;
  #onTurn;
  #open = false;
  #stored = false;

  /**
   * @param {boolean} minor Whether it gives way to what a page is mainly about.
   * @param {() => void} onTurn Called when an open stream must close, or a closed one may open.
   */
  constructor(minor, onTurn) {
    this.#minor = minor;
    this.#onTurn = onTurn;
    own.add(this);
    this.renew();
  }

  /** Says whether the stream may open, and if so counts it as open until `close`. */
  open() {
    this.#open = this.#mayBeOpen();
    if (this.#open) this.renew();
    return this.#open;
  }

  close() {
    this.#open = false;
    this.renew();
  }

  withdraw() {
    own.delete(this);
    this.close();
  }

  renew() {
    // A hidden tab can be frozen without warning, so it holds nothing.
    const wanted = own.has(this) && !document.hidden && !left;
    const claim = { name: this.#name, minor: this.#minor, usedAt, renewedAt: Date.now(), open: this.#open };
    this.#stored = remember(this.#name, wanted ? claim : null) && wanted;
    queueMicrotask(reviewAll);
  }

  review() {
    if (this.#open !== this.#mayBeOpen()) this.#onTurn();
  }

  #mayBeOpen() {
    if (!this.#stored) return false;
    const claims = storedClaims();
    const heard = claims.filter((claim) => claim.name === this.#name || age(claim) < SILENT_MS).sort(byRank);
    const silent = claims.filter((claim) => claim.open && !heard.includes(claim));
    const room = Math.min(MOST_OPEN, MOST_WITH_SILENT - silent.length);
    const rank = heard.findIndex(({ name }) => name === this.#name);
    return rank >= 0 && rank < room && (this.#open || heard.filter(({ open }) => open).length < room);
  }
}

/** @returns {Claim[]} */
function storedClaims() {
  return rememberedNames(SHELF).flatMap((name) => recall(name) ?? []);
}

/** @param {Claim} claim */
function age({ renewedAt }) {
  // The device's clock may have been turned back.
  return Math.abs(Date.now() - renewedAt);
}

/**
 * @param {Claim} a
 * @param {Claim} b
 */
function byRank(a, b) {
  return Number(a.minor) - Number(b.minor) || b.usedAt - a.usedAt || (a.name < b.name ? -1 : 1);
}

function reviewAll() {
  for (const claim of own) claim.review();
}

function renewAll() {
  for (const claim of own) claim.renew();
}

function noteUse() {
  if (storedClaims().every((claim) => claim.usedAt <= usedAt)) return;
  usedAt = Date.now();
  renewAll();
}

for (const claim of storedClaims()) if (age(claim) > FORGOTTEN_MS) remember(claim.name, null);
setInterval(renewAll, RENEW_MS);
onChangesInOtherTabs(SHELF, reviewAll);
document.addEventListener("visibilitychange", renewAll);
for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, noteUse);
for (const type of ["pagehide", "pageshow"]) {
  addEventListener(type, () => {
    left = type === "pagehide";
    renewAll();
  });
}
