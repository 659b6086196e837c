// What an account has yet to be told. It is stored, so that all tabs share it and it outlasts the page.

import { recall, remember } from "../shared/storage.js";

/**
 * @typedef {object} Notice As the feed gives it.
 * @property {string} id
 * @property {string} type
 * @property {string} timestamp
 * @property {{ match: string | null, tournament: string | null, players?: string[], dispute?: string, by?: string, round?: number, table?: number }} data
 */

/**
 * Only ids: whether it is still worth telling, and in what words, is asked from the API.
 * @typedef {object} Item
 * @property {"seat" | "started" | "missed" | "round" | "opened" | "said" | "ruled" | TournamentKind} kind
 * @property {string} subject The match, tournament or dispute, and for some kinds a word more. A later item replaces one with the same subject.
 * @property {string | null} [match]
 * @property {string | null} [about] The match that the notice of a round named.
 * @property {string} [dispute]
 * @property {string} [tournament]
 * @property {number} [round]
 * @property {number} [table]
 * @property {string} [notice]
 * @property {string} [at]
 */

/** @typedef {"moved" | "undone" | "reopened" | "proposed" | "rejected" | "result" | "corrected"} TournamentKind */

/** @type {Record<string, TournamentKind>} */
const OF_PAPER_TABLES = { "tournament.result_proposed": "proposed", "tournament.result_rejected": "rejected", "tournament.result_changed": "result" };

const MOST_OF_A_KIND = 20;
const MOST_SEEN = 200;
const STALE_MS = 7 * 86_400_000;

/**
 * @param {Item} item
 * @param {string} [now] The service's time, where a reply has told it.
 */
export function isStale({ at = "" }, now) {
  return (now ? Date.parse(now) : Date.now()) - Date.parse(at) > STALE_MS;
}

export class Inbox {
  #player;

  /** @param {string} player */
  constructor(player) {
    this.#player = player;
    this.name = `news.${player}`;
  }

  /** Oldest first. */
  get items() {
    return this.#stored.items;
  }

  /** @returns {string | null} */
  get cursor() {
    return recall(`feed.${this.#player}`);
  }

  set cursor(cursor) {
    remember(`feed.${this.#player}`, cursor);
  }

  /**
   * Every tab hears each notice. Only the first files it, or it would come back after being dismissed.
   * @param {Notice} notice
   */
  file(notice) {
    const item = this.#itemOf(notice);
    const { items, seen } = this.#stored;
    if (!item || seen.includes(notice.id)) return;
    const others = items.filter(({ subject }) => subject !== item.subject);
    const fresh = notice.data.by === this.#player ? [] : [{ ...item, notice: notice.id, at: notice.timestamp }];
    this.#stored = { items: [...others, ...fresh], seen: [...seen, notice.id] };
  }

  /**
   * For a reader that starts from the present. After a restore, an id that was seen may come to mean another notice.
   * @param {Item[]} waiting
   */
  startWith(waiting) {
    const all = new Map([...waiting, ...this.items].map((item) => [item.subject, item]));
    this.#stored = { items: [...all.values()], seen: [] };
  }

  /** @param {Item} item */
  drop({ subject, notice }) {
    const { items, seen } = this.#stored;
    this.#stored = { items: items.filter((each) => each.subject !== subject || each.notice !== notice), seen };
  }

  /**
   * @param {Notice} notice
   * @returns {Item | null}
   */
  #itemOf({ type, data: { match, tournament, players, dispute, round, table } }) {
    const seated = type === "match.invited" && players?.includes(this.#player);
    if (tournament && (seated || ["tournament.round_started", "match.started"].includes(type))) return { kind: "round", subject: tournament, about: match };
    if (match && seated) return { kind: "seat", subject: match };
    if (match && type === "match.started") return { kind: "started", subject: match };
    if (match && ["match.time_called", "match.seat_away"].includes(type) && players?.includes(this.#player))
      return { kind: "missed", subject: tournament ?? match, match };
    if (dispute && type === "dispute.statement_added") return { kind: "said", subject: `${dispute} said`, match, dispute };
    if (dispute && type === "dispute.opened") return { kind: "opened", subject: dispute, match, dispute };
    if (dispute && type === "dispute.ruled") return { kind: "ruled", subject: dispute, match, dispute };
    if (!tournament) return null;
    if (type === "tournament.seat_changed") return { kind: "moved", subject: tournament };
    if (type === "tournament.round_undone") return { kind: "undone", subject: tournament, round };
    if (type === "tournament.reopened") return { kind: "reopened", subject: `${tournament} reopened`, tournament };
    if (match) return type === "match.result_changed" ? { kind: "corrected", subject: `${match} result`, match } : null;
    return type in OF_PAPER_TABLES ? { kind: OF_PAPER_TABLES[type], subject: `${tournament} ${round} ${table}`, tournament, round, table } : null;
  }

  /** @returns {{ items: Item[], seen: string[] }} */
  get #stored() {
    return recall(this.name) ?? { items: [], seen: [] };
  }

  set #stored({ items, seen }) {
    // By kind, so that a flood of invitations or disputes cannot push out a round.
    const kept = items.filter((item, place) => items.slice(place).filter(({ kind }) => kind === item.kind).length <= MOST_OF_A_KIND);
    remember(this.name, { items: kept, seen: seen.slice(-MOST_SEEN) });
  }
}
