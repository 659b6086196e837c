// A tournament that keeps itself up to date, and the way to command it.

import { get, getAll, request } from "../shared/api.js";
import { syncClock } from "../shared/clock.js";
import { onWake } from "../shared/connection.js";
import { identity, onIdentityChange } from "../shared/identity.js";
import { complain } from "../shared/notices.js";
import { isDamage, untilRepaired } from "../shared/repair.js";
import { coalesced, FEED, follow } from "../shared/stream.js";
import { withNamesakes } from "./names.js";
import { namesakes } from "./namesakes.js";
import { ResultOutbox } from "./result-outbox.js";

// Moves are no events of the tournament, so they are polled.
const POLL_MS = 3000;
// A roomful of phones hears each event at once, and must not all ask at once.
const PHONE_SPREAD_MS = 1000;
const SPREAD_MS_PER_ENTRANT = 10;

export class LiveTournament {
  view;
  /** Whether `view` has everyone. An entrant's phone usually asks for their own tables only. */
  whole = false;
  /** As last fetched. On an entrant's own tab, these hold only their own line and table. */
  standings = { standings: [], ranked: false };
  progress = { tables: [], disputed: [], damaged: [] };
  /** Whether `standings` has everyone. */
  allRanks = false;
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
  #polledAt = 0;
  #clockIsSet = false;
  #invited = [];
  #following = null;
  /** What the caller's own stream has brought since the last load began. */
  #heard = {};

  /**
   * `wants(view)` gives what the page needs besides the caller's own part: `everyone`, `standings`, `audit`,
   * and the number of an `invited` entrant. The first call comes with no view.
   */
  constructor(id, { wants, onFailure, asSpectator = false }) {
    this.path = `/v1/tournaments/${id}`;
    this.#outbox = new ResultOutbox(this.path);
    this.#options = { wants, onFailure, asSpectator };
  }

  async start() {
    await this.#load();
    onWake(() => {
      this.#clockIsSet = false;
      this.refresh();
    });
    onIdentityChange(this.refresh);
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
      if (!this.#behind) this.#fail(error);
    }
  });

  // In place, since a reload would take the projector out of full screen.
  #fail(error) {
    this.#options.onFailure(error);
    if (!isDamage(error)) return;
    this.#following?.stop();
    this.#following = null;
    untilRepaired(error).then(this.refresh);
  }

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

  get ranked() {
    return this.standings.ranked;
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

  isReadable(match) {
    return Boolean(match) && !this.progress.damaged.includes(match);
  }

  #wants(view) {
    const { everyone = false, standings = this.#options.asSpectator, ...rest } = this.#options.wants(view);
    return { everyone: everyone || Boolean(view?.you.role), standings, ...rest };
  }

  async #load() {
    this.#heard = {};
    let own = this.#wants(this.view).everyone ? null : await this.#fetchOwnPart();
    const view = own && !this.#wants(own.tournament).everyone ? own.tournament : await this.#fetchShared("");
    if (view !== own?.tournament) own = null;
    const wants = this.#wants(view);
    const online = view.rounds.some((round) => round.tables.some((table) => table.match));
    const [standings, progress, disputes, invites, audit, invited] = await Promise.all([
      wants.standings && this.#fetchShared("/standings"),
      !own && (online || !this.#clockIsSet) && this.#fetchProgress(),
      view.you.role && online ? getAll("/v1/disputes", "disputes", { tournament: view.id }).catch(ifDismissed) : [],
      view.you.role === "host" && get(`${this.path}/invites`).then((reply) => reply.invites, ifDismissed),
      wants.audit ? getAll(`${this.path}/audit`, "entries") : null,
      own && wants.invited && !view.you.entrant ? getAll(`${this.path}/entrants`, "entrants", { number: wants.invited }) : this.#invited,
    ]);
    this.#invited = invited;
    Object.assign(this, { whole: !own, disputes, audit, invites: new Map((invites || []).map(({ id, invite }) => [id, invite])) });
    // The stream goes on to correct whatever it has said, but nothing would correct a reply that it has overtaken.
    if (own) this.#showOwn({ ...own, ...this.#heard, tournament: this.#heard.tournament?.seq > view.seq ? this.#heard.tournament : view });
    else this.#show(view);
    if (standings) Object.assign(this, { standings, allRanks: true });
    if (progress) this.progress = progress;
    this.#follow(own && !wants.standings ? "own" : "all");
    if (!own && online && !this.#options.asSpectator) this.#followDisputes();
    // The page may have moved on, or the caller lost an office, during the wait.
    if (this.#wants(this.view).everyone !== this.whole) this.refresh();
  }

  #show(view) {
    this.putOut = !view.you.entrant && Boolean(this.putOut || this.view?.you.entrant);
    this.view = { ...view, entrants: withNamesakes(view.you.entrant || this.whole ? view.entrants : [...view.entrants, ...this.#invited]) };
    this.#entrants = new Map(this.view.entrants.map((entrant) => [entrant.id, entrant]));
  }

  #showOwn({ tournament, standing, in_play: tables, damaged }) {
    if (tournament) this.#show(tournament);
    this.progress = { tables: tables ?? this.progress.tables, disputed: [], damaged: damaged ?? this.progress.damaged };
    if (!standing) return;
    this.view.entrant_count = standing.entrant_count;
    Object.assign(this, { standings: { standings: standing.line ? [standing.line] : [], ranked: standing.ranked }, allRanks: false });
  }

  /** Either the caller's own part, which comes whole in its stream, or every event. */
  #follow(part) {
    const token = part === "own" && identity()?.token;
    if (this.#following?.part === part && this.#following.token === token) return;
    this.#following?.stop();
    const onError = (error) => this.#fail(error);
    const stop =
      part === "own"
        ? follow(`${this.path}/mine/stream`, { states: true, onEvents: (changes) => this.#hearOwn(changes), onError })
        : follow(`${this.path}/stream`, { after: this.view.seq, onEvents: () => this.#hear(), onError });
    this.#following = { part, token, stop };
  }

  #hearOwn(changes) {
    for (const change of changes) {
      // A reply has overtaken it, or the database has been restored.
      const outdated = change.tournament?.seq < this.view.seq;
      if (outdated) this.refresh();
      const news = Object.fromEntries(Object.entries(outdated ? { ...change, tournament: null } : change).filter(([, value]) => value !== null));
      Object.assign(this.#heard, news);
      this.#showOwn(news);
      syncClock(change.now);
    }
    // A new official has no desk to draw until everyone has been fetched.
    if (this.#wants(this.view).everyone) this.refresh();
    this.redraw();
  }

  async #fetchOwnPart() {
    const own = await get(`${this.path}/mine`);
    this.#setClock(own.now);
    return own;
  }

  #fetchShared(part) {
    return request("GET", this.path + part, { tagged: true, token: this.#options.asSpectator ? null : undefined });
  }

  #setClock(now) {
    syncClock(now);
    this.#clockIsSet = true;
  }

  #followDisputes() {
    if (this.#hearsDisputes) return;
    this.#hearsDisputes = true;
    const onEvents = (notices) => {
      for (const { type, data } of notices) if (type === "dispute.ruled") this.ruled.add(data.match);
      if (this.whole) this.#hear();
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
    this.#setClock(progress.now);
    this.#polledAt = Date.now();
    return progress;
  }

  #poll = coalesced(async () => {
    if (this.#behind) return this.refresh();
    const mayChange = ({ match, status }) => match && (status === "playing" || !this.isReadable(match));
    const playing = this.whole && this.view.rounds.some((round) => round.tables.some(mayChange));
    if (!playing || Math.abs(Date.now() - this.#polledAt) < this.#spread) return;
    // The next poll tries again, and the banner tells of a lost connection.
    const progress = await this.#fetchProgress().catch(() => null);
    if (!progress || !this.whole || Date.parse(progress.now) < Date.parse(this.progress.now)) return;
    this.progress = progress;
    this.redraw();
  });

  get #spread() {
    if (this.isOfficial) return 0;
    return this.#options.asSpectator ? PHONE_SPREAD_MS : Math.max(PHONE_SPREAD_MS, SPREAD_MS_PER_ENTRANT * this.view.entrant_count);
  }

  #hear() {
    this.#timer ??= setTimeout(() => {
      this.#timer = null;
      this.refresh();
    }, Math.random() * this.#spread);
  }
}

/** An office can end between two requests. Its event then brings another refresh. */
function ifDismissed(error) {
  if (error.status !== 403) throw error;
  return [];
}
