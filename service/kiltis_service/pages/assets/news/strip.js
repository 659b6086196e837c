// The strip at the top of every page, which tells the signed-in person what concerns them.

/** @import { Card } from "./cards.js" */
/** @import { Item, Notice } from "./inbox.js" */

import { onWake } from "../shared/connection.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { identity, onIdentityChange } from "../shared/identity.js";
import { action } from "../shared/notices.js";
import { accountAddress } from "../shared/states.js";
import { onChangesInOtherTabs } from "../shared/storage.js";
import { coalesced } from "../shared/stream.js";
import { cardOf, TOO_EARLY } from "./cards.js";
import { followFeed, onNotices } from "./feed.js";
import { Inbox } from "./inbox.js";
import { t } from "./strings.js";
import { onTellingChange, toldByPage } from "./told-by-page.js";

const FEW = 2;
/** @type {Partial<Record<Item["kind"], number>>} */
const URGENCY = { round: 2, moved: 2, missed: 2, started: 2, proposed: 2, seat: 1 };
const urgencyOf = (/** @type {Item} */ { kind }) => URGENCY[kind] ?? 0;
// When a card goes, the next slides under the finger. A second tap must not answer that one.
const SETTLE_MS = 700;
// No notice tells that a seat was taken on another device, or that a paper table has its result.
const RECHECK_MS = 20_000;

export class NewsStrip {
  element = h("section.news", { "aria-label": t.news, "aria-live": "polite" });

  #onHeadline;
  /** @type {Inbox | null} */
  #inbox = null;
  /** @type {string | undefined} */
  #token;
  #following = new AbortController();
  /** @type {Map<string, Card>} By `keyOf` its item. */
  #cards = new Map();
  /** @type {Set<string>} The items that need not be looked up again. */
  #checked = new Set();
  #unfolded = false;
  #signedOut = false;
  /** @type {string[]} */
  #drawn = [];
  #settling = 0;

  /** @param {(headline: string | null) => void} onHeadline Gets what the tab's title should say. */
  constructor(onHeadline) {
    this.#onHeadline = onHeadline;
  }

  start() {
    this.#follow();
    onIdentityChange(() => this.#follow());
    onNotices((notices) => this.#recheck((item) => notices.some((notice) => concerns(notice, item))));
    onChangesInOtherTabs("news.", this.#update);
    onTellingChange(this.#update);
    onWake(() => this.#recheck());
    setInterval(() => this.#recheck(), RECHECK_MS);
    addEventListener("hashchange", () => this.#dropRead());
    document.addEventListener("visibilitychange", () => this.#dropRead());
  }

  #follow() {
    const me = identity();
    if (me?.token === this.#token) return;
    this.#following.abort();
    this.#following = new AbortController();
    this.#token = me?.token;
    this.#inbox = me && new Inbox(me.id);
    this.#signedOut = false;
    this.#cards.clear();
    this.#checked.clear();
    this.#update();
    if (!this.#inbox) return;
    followFeed(this.#inbox, this.#following.signal, () => {
      this.#inbox = null;
      this.#signedOut = true;
      this.#draw();
    });
  }

  /** @param {(item: Item) => boolean} mayHaveChanged */
  #recheck(mayHaveChanged = (item) => urgencyOf(item) > 0) {
    for (const item of this.#inbox?.items.filter(mayHaveChanged) ?? []) this.#checked.delete(keyOf(item));
    this.#update();
  }

  #update = coalesced(async () => {
    const inbox = this.#inbox;
    this.#draw();
    if (!inbox) return;
    // One at a time, so that a move never waits for a connection.
    for (const item of inbox.items.reverse()) {
      const told = inbox === this.#inbox && toldByPage(item);
      if (told === "read") inbox.drop(item);
      if (told && this.#cards.delete(keyOf(item))) {
        this.#checked.delete(keyOf(item));
        this.#draw();
      }
      if (!told && inbox === this.#inbox && !this.#checked.has(keyOf(item))) await this.#lookUp(inbox, item);
    }
  });

  /**
   * @param {Inbox} inbox
   * @param {Item} item
   */
  async #lookUp(inbox, item) {
    this.#checked.add(keyOf(item));
    try {
      const card = await cardOf(item);
      if (inbox !== this.#inbox) return;
      if (!card) inbox.drop(item);
      else if (card !== TOO_EARLY) this.#cards.set(keyOf(item), card);
    } catch (/** @type {any} */ error) {
      if (error.code === "not_found") inbox.drop(item);
      else this.#checked.delete(keyOf(item));
    }
    this.#dropRead();
  }

  /** The most urgent first, and then the newest. */
  get #news() {
    const news = (this.#inbox?.items ?? []).reverse().flatMap((item) => {
      const card = this.#cards.get(keyOf(item));
      return card ? [{ item, card }] : [];
    });
    return news.sort((a, b) => urgencyOf(b.item) - urgencyOf(a.item));
  }

  #dropRead() {
    if (!document.hidden) {
      for (const { item, card } of this.#news) if (isToldHere(card) && !card.waits) this.#inbox?.drop(item);
    }
    this.#draw();
  }

  #draw() {
    const news = this.#news;
    const untold = news.filter(({ card }) => !isToldHere(card));
    const shown = this.#unfolded ? untold : untold.slice(0, FEW);
    this.#settle(shown.map(({ item }) => item.subject));
    const unfold = () => {
      this.#unfolded = true;
      this.#draw();
    };
    render(
      this.element,
      this.#signedOut && signedOutCard(),
      shown.map(({ item, card }) => this.#drawCard(item, card)),
      untold.length > shown.length && h("button.button.small", { onclick: unfold }, t.more(untold.length - shown.length)),
    );
    this.#onHeadline(this.#signedOut ? t.signedOut : ((document.hidden ? news : untold)[0]?.card.title ?? null));
  }

  /** @param {string[]} subjects */
  #settle(subjects) {
    if (subjects.some((subject, place) => (this.#drawn[place] ?? subject) !== subject)) {
      clearTimeout(this.#settling);
      this.element.classList.add("settling");
      this.#settling = setTimeout(() => this.element.classList.remove("settling"), SETTLE_MS);
    }
    this.#drawn = subjects;
  }

  /**
   * @param {Item} item
   * @param {Card} card
   */
  #drawCard(item, { title, detail, ways, waits }) {
    const dismiss = () => {
      this.#inbox?.drop(item);
      this.#draw();
    };
    const buttons = ways.map(({ label, href, work }, place) => {
      const look = { key: label, class: place === 0 && "primary" };
      if (!work) return h("a.button.small", { ...look, href, onclick: waits ? null : dismiss }, label);
      return h("button.button.small", { ...look, onclick: action(() => work().finally(() => this.#recheck())) }, label);
    });
    return h(
      "div.news-card",
      { key: keyOf(item) },
      h("p", h("strong", title), h("small", detail())),
      h("div.row", buttons),
      h("button.button.quiet.square", { "aria-label": t.dismiss, onclick: dismiss }, icon("close")),
    );
  }
}

function signedOutCard() {
  const words = h("p", h("strong", t.signedOut), h("small", t.signedOutHint));
  return h("div.news-card.signed-out", { key: "out" }, words, h("div.row", h("a.button.small.primary", { href: accountAddress() }, t.signInAgain)));
}

/** @param {Item} item */
function keyOf({ subject, notice }) {
  return `${subject} ${notice}`;
}

/**
 * @param {Notice} notice
 * @param {Item} item
 */
function concerns({ data }, { subject, match, tournament, table }) {
  // An official hears of every table.
  if (table && data.table && data.table !== table) return false;
  return [data.match, data.tournament].includes(match ?? tournament ?? subject);
}

/** @param {Card} card */
function isToldHere({ toldAt }) {
  // Only a tournament's page has parts that tell different things.
  const part = location.pathname.startsWith("/tournaments/") ? location.hash : "";
  return toldAt.includes(location.pathname + part);
}
