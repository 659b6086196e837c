// A tournament that keeps itself up to date, and the way to command it.

import { get, getAll, request } from "../shared/api.js";
import { syncClock } from "../shared/clock.js";
import { onWake } from "../shared/connection.js";
import { complain } from "../shared/notices.js";
import { coalesced, FEED, follow } from "../shared/stream.js";
import { namesakes } from "./namesakes.js";
import { ResultOutbox } from "./result-outbox.js";

// Moves are no events of the tournament, so they are polled.
const POLL_MS = 3000;
// A roomful of phones hears each event at once, and must not all ask at once.
const PHONE_SPREAD_MS = 1000;
const PERSONAL_EVENTS = ["place_claimed", "invite_reissued", "entrant_checked_in"];

export class LiveTournament {
  view;
  /** Whether `view` has everyone. An entrant's phone usually asks for their own tables only. */
  whole = false;
  standings;
  progress;
  /** Those that the caller may rule on, ruled or not. */
  disputes = [];
  /** The ids of the matches that have had a ruling. */
  ruled = new Set();
  invites = new Map();
  audit = null;
  /** The caller held a place while this page was open, and no longer does. */
  putOut = false;

  #entrants;
  #outbox;
  #options;
  #listeners = new Set();
  #behind = false;
  #hearsDisputes = false;
  #timer = null;

  /** `wants()` gives `{ everyone, audit }`: what the page needs besides the caller's own part. */
  constructor(id, { wants, onFailure, asSpectator = false }) {
    this.path = `/v1/tournaments/${id}`;
    this.#outbox = new ResultOutbox(this.path);
    this.#options = { wants, onFailure, asSpectator };
  }

  async start() {
    await this.#load();
    follow(`${this.path}/stream`, { after: this.view.seq, onEvents: (events) => this.#hear(events), onError: this.#options.onFailure });
    onWake(this.refresh);
    setInterval(() => document.hidden || this.#poll(), POLL_MS);
    if (this.#options.asSpectator) return;
    for (const sending of this.#outbox.resume(this.view)) sending.catch(complain).then(this.refresh);
  }

  /** Returns a function that stops listening. */
  onChange(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  redraw = () => this.#listeners.forEach((listener) => listener());

  refresh = coalesced(async () => {
    try {
      await this.#load();
      this.#behind = false;
      this.redraw();
    } catch (error) {
      this.#behind = error.passing || error.status === 500;
      if (!this.#behind) this.#options.onFailure(error);
    }
  });

  /** Resolves once the page shows the outcome, however long the network is away. */
  async send(command) {
    const sending = this.#outbox.send(command);
    this.redraw();
    try {
      return (await sending).tournament;
    } finally {
      await this.refresh();
    }
  }

  get outbox() {
    return this.#outbox;
  }

  get unanswered() {
    return this.#outbox.unanswered;
  }

  /** The last report or voiding of a table that has yet to be answered. */
  unsentFor(round, table) {
    return this.unanswered.findLast((command) => command.round === round && command.table === table);
  }

  get isHost() {
    return this.view.you.role === "host";
  }

  get isOfficial() {
    return Boolean(this.view.you.role);
  }

  get finished() {
    return this.view.status === "finished";
  }

  /** The preview, or else the last round started. */
  get latest() {
    return this.view.rounds.at(-1);
  }

  /** Until somebody has a result or a penalty, the order is only the lot and the byes. */
  get ranked() {
    return this.view.rounds[0]?.status === "finished" || this.standings.standings.some((line) => line.played > 0 || line.penalties.length > 0);
  }

  entrant(id) {
    return this.#entrants.get(id);
  }

  /** The listed entrants whose name is the same apart from case, spacing, punctuation and accents. */
  namesLike(name) {
    return namesakes(this, name);
  }

  standingOf(id) {
    return this.standings.standings.find((line) => line.entrant === id);
  }

  /** What a table in play waits for. */
  waitAt(round, table) {
    return this.progress.tables.find((each) => each.round === round && each.table === table);
  }

  async #load() {
    const needsAll = (view) => Boolean(this.#options.wants().everyone || (view && (view.you.role || !view.you.entrant)));
    let whole = needsAll(this.view);
    const token = this.#options.asSpectator ? null : undefined;
    let view = await request("GET", this.path, { query: { show: whole ? "all" : "mine" }, token });
    if (!whole && needsAll(view)) [view, whole] = [await get(this.path), true];
    const online = view.rounds.some((round) => round.tables.some((table) => table.match));
    const [standings, progress, disputes, invites, audit] = await Promise.all([
      get(`${this.path}/standings`),
      this.#fetchProgress(),
      view.you.role && online ? getAll("/v1/disputes", "disputes", { tournament: view.id }).catch(ifDismissed) : [],
      view.you.role === "host" && get(`${this.path}/invites`).then((reply) => reply.invites, ifDismissed),
      this.#options.wants().audit ? getAll(`${this.path}/audit`, "entries") : null,
    ]);
    this.putOut = !view.you.entrant && Boolean(this.putOut || this.view?.you.entrant);
    this.#entrants = new Map(view.entrants.map((entrant) => [entrant.id, entrant]));
    Object.assign(this, { view, whole, standings, progress, disputes, audit, invites: new Map((invites || []).map(({ id, invite }) => [id, invite])) });
    if (whole && online && !this.#options.asSpectator) this.#followDisputes();
  }

  #followDisputes() {
    if (this.#hearsDisputes) return;
    this.#hearsDisputes = true;
    const onEvents = (notices) => {
      for (const { type, data } of notices) if (type === "dispute.ruled") this.ruled.add(data.match);
      if (this.whole) this.#hear(notices);
    };
    const query = { tournament: this.view.id, types: "dispute.opened,dispute.ruled" };
    const onError = (error) => {
      // After a restore, the next load reads from the beginning again.
      this.#hearsDisputes = error.code !== "cursor_orphaned";
      if (!this.#hearsDisputes) this.ruled.clear();
    };
    follow(FEED, { after: null, query, minor: true, onEvents, onError });
  }

  async #fetchProgress() {
    const progress = await get(`${this.path}/progress`);
    syncClock(progress.now);
    return progress;
  }

  #poll = coalesced(async () => {
    if (this.#behind) return this.refresh();
    const tables = this.whole ? this.view.rounds.flatMap((round) => round.tables) : [this.view.you.table];
    if (!tables.some((table) => table?.match && table.status === "playing")) return;
    // The next poll tries again, and the banner tells of a lost connection.
    const progress = await this.#fetchProgress().catch(() => null);
    if (!progress || Date.parse(progress.now) < Date.parse(this.progress.now)) return;
    this.progress = progress;
    this.redraw();
  });

  #hear(events) {
    const aboutOthers = ({ type, data }) => PERSONAL_EVENTS.includes(type) && data.entrant !== this.view.you.entrant;
    if (!this.whole && events.every(aboutOthers)) return;
    this.#timer ??= setTimeout(
      () => {
        this.#timer = null;
        this.refresh();
      },
      this.isOfficial ? 0 : Math.random() * PHONE_SPREAD_MS,
    );
  }
}

/** An office can end between two requests. Its event then brings another refresh. */
function ifDismissed(error) {
  if (error.status !== 403) throw error;
  return [];
}
