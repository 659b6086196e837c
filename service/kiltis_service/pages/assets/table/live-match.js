// A match kept up to date. The stream says when something has happened, and the API says how things stand.

import { tableOf } from "../games/table.js";
import { get, getAll } from "../shared/api.js";
import { syncClock } from "../shared/clock.js";
import { backOff, onWake } from "../shared/connection.js";
import { identity } from "../shared/identity.js";
import { language } from "../shared/language.js";
import { matchOutbox } from "../shared/match-commands.js";
import { complain } from "../shared/notices.js";
import { coalesced, follow } from "../shared/stream.js";

export class LiveMatch {
  match;
  deck;
  tournament;
  /** The latest round whose cards have been turned over, as the replay tells it. In a game with no `reveal`, the whole match. */
  recap = null;

  #path;
  #outbox;
  #listener;
  #round = 0;
  #revealedRound = 0;
  #recapIsStale = false;
  #prompt = null;
  #ownMove = null;
  #awaitsNextRound = false;

  /** `listener` has `onChange()`, `onEvent(event)` for events as they happen, and `onFailure(error)`. */
  constructor(id, listener) {
    this.#path = `/v1/matches/${id}`;
    this.#listener = listener;
    this.#outbox = matchOutbox(id, (match, command) => {
      if (command.type === "move") this.#ownMove = command;
      this.#accept(match);
    });
  }

  async start() {
    const [match, events] = await Promise.all([get(this.#path), getAll(`${this.#path}/events`, "events")]);
    this.#accept(match);
    for (const event of events) this.#note(event);
    const tournament = match.tournament && this.#fetchTournament();
    // The stream will not repeat what happened between those two replies.
    const newer = match.seq < events.at(-1).seq && get(this.#path);
    [this.deck, this.tournament] = await Promise.all([this.game.deckOf(match), tournament, this.#refresh(newer)]);
    this.#follow(events.at(-1).seq);
    for (const sending of this.#outbox.resume()) this.#watch(sending).catch(complain);
    this.#awaitNextRound();
    this.#listener.onChange();
  }

  get game() {
    return tableOf(this.match.game);
  }

  get ended() {
    return this.match.ended_at !== null;
  }

  get isHost() {
    return this.match.host !== null && this.match.host === identity()?.id;
  }

  get isReferee() {
    const me = identity();
    const plays = this.match.seats.some((seat) => me && [seat.player, seat.reserved_for].includes(me.id));
    return Boolean(me?.operator || this.tournament?.you.role) && !plays;
  }

  /** The caller's table in a later round of the tournament, if it is in play. */
  get nextTable() {
    const table = this.tournament?.you.table;
    return table?.status === "playing" && table.round > this.match.tournament.round ? table : null;
  }

  /** The answer to the open prompt, if it is on its way. */
  get moveInFlight() {
    return this.#outbox.unanswered.find(({ type, prompt }) => type === "move" && prompt === this.match.prompt?.id);
  }

  /** The choices that this seat has sent for the prompt which others have yet to answer. */
  get ownChoices() {
    return this.#ownMove?.prompt === this.#prompt ? (this.#ownMove.choices ?? []) : [];
  }

  send(command) {
    const sending = this.#watch(this.#outbox.send(command));
    this.#listener.onChange();
    return sending;
  }

  #watch(sending) {
    return sending.finally(this.#listener.onChange);
  }

  #follow(after) {
    const catchUp = coalesced(() => this.#catchUp());
    const onEvents = (events) => {
      for (const event of events) this.#note(event);
      catchUp().then(() => events.forEach(this.#listener.onEvent));
    };
    // A ruling or a corrected device clock is no event of the match.
    onWake(catchUp);
    follow(`${this.#path}/stream`, { after, onEvents, onError: this.#listener.onFailure });
  }

  #fetchTournament() {
    return get(`/v1/tournaments/${this.match.tournament.id}`, { show: "mine" });
  }

  // An entrant who lingers over the result would lose their next seat to a stand-in.
  #awaitNextRound() {
    if (this.#awaitsNextRound || !this.ended || !this.tournament?.you.entrant || this.tournament.status === "finished") return;
    this.#awaitsNextRound = true;
    const look = coalesced(async () => {
      this.tournament = await this.#fetchTournament().catch(() => this.tournament);
      this.#listener.onChange();
    });
    const onEvents = (events) => events.some(({ type }) => type === "round_started") && look();
    onWake(look);
    follow(`/v1/tournaments/${this.tournament.id}/stream`, { after: this.tournament.seq, onEvents, onError: complain });
  }

  async #catchUp() {
    for (let failures = 0; ; failures++) {
      try {
        await this.#refresh(get(this.#path));
        this.#awaitNextRound();
        return this.#listener.onChange();
      } catch (error) {
        if (!error.passing) return this.#listener.onFailure(error);
        await backOff(failures, error.retryAfter);
      }
    }
  }

  async #refresh(fetchingMatch) {
    const query = { round: this.game.reveal ? this.#revealedRound : null, lang: language };
    const fetchingReplay = this.#recapIsStale && get(`${this.#path}/replay`, query);
    this.#recapIsStale = false;
    try {
      const [match, replay] = await Promise.all([fetchingMatch, fetchingReplay]);
      if (match) this.#accept(match);
      if (replay) this.recap = { ...replay.rounds.at(-1), lines: replay.rounds.flatMap(({ lines }) => lines) };
    } catch (error) {
      this.#recapIsStale ||= Boolean(fetchingReplay);
      throw error;
    }
  }

  // Replies can cross, and a repeated command is answered with the match as it was then.
  #accept(match) {
    syncClock(match.now);
    if (!this.match || match.seq >= this.match.seq) this.match = match;
  }

  #note({ type, data }) {
    const { reveal } = this.game;
    if (type === reveal?.opener) this.#round = reveal.roundIn(data);
    if (type === reveal?.event) this.#revealedRound = this.#round;
    if (type === "prompt_opened") this.#prompt = data.id;
    if (type === "move_made" && data.seat === this.match.you) this.#ownMove = data;
    if (!reveal || (this.#round && this.#revealedRound === this.#round && type !== "move_made")) this.#recapIsStale = true;
  }
}
