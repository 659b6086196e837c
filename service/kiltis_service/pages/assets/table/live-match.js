// A match kept up to date. The stream says when something has happened, and the API says how things stand.

import { hasSeat } from "../board/seats.js";
import { tableOf } from "../games/table.js";
import { watchOfficialResult } from "../news/official-result.js";
import { get, getAll } from "../shared/api.js";
import { syncClock } from "../shared/clock.js";
import { backOff, onWake } from "../shared/connection.js";
import { identity } from "../shared/identity.js";
import { language } from "../shared/language.js";
import { matchOutbox } from "../shared/match-commands.js";
import { complain } from "../shared/notices.js";
import { unlessDamaged } from "../shared/problems.js";
import { knownServerKeys, refreshServerKeys } from "../shared/server-keys.js";
import { prepareToSign, signed, signedAgain, withoutKey } from "../shared/signing.js";
import { coalesced, follow } from "../shared/stream.js";
import { noteMatch } from "../shared/witness.js";
import { stepped } from "./small-steps.js";

export class LiveMatch {
  match;
  deck;
  tournament;
  /** The latest round whose cards have been turned over, as the replay tells it. In a game with no `reveal`, the whole match. */
  recap = null;
  /** The names of those who have declined a seat and not taken one since, by id. */
  declined = new Map();
  /** Whether the host has unseated the caller. */
  unseated = false;

  #path;
  #outbox;
  #listener;
  #followResult;
  /** The match as the service last gave it, and the events that have come since. */
  #given;
  #heard = [];
  #round = 0;
  #revealedRound = 0;
  #recapIsStale = false;
  #prompt = null;
  #ownMove = null;
  #disputes = new Map();
  #awaitingChange = [];

  /** `listener` has `onChange()`, `onEvent(event)` for events as they happen, and `onFailure(error)`. */
  constructor(id, listener) {
    this.#path = `/v1/matches/${id}`;
    this.#listener = listener;
    this.#followResult = watchOfficialResult(id);
    this.#outbox = matchOutbox(id, (match, command) => {
      if (command.type === "move") this.#ownMove = command;
      this.#accept(match);
    });
    this.#outbox.fallBackOn((command, refusal) => signedAgain(command, refusal, this.#given) ?? withoutKey(command, refusal));
    this.#outbox.holdBack((command, refusal) => {
      const held = command.type === "move" && (refusal ? refusal.code === "match_paused" : this.#isPausedAt(command.prompt));
      return held && this.#untilResumed(command.prompt, refusal);
    });
  }

  async start() {
    const [match, events] = await Promise.all([get(this.#path), getAll(`${this.#path}/events`, "events")]);
    this.#accept(match);
    prepareToSign(match);
    for (const event of events) this.#note(event);
    const tournament = match.tournament && this.#fetchTournament();
    // The stream will not repeat what happened between those two replies.
    const newer = match.seq < events.at(-1).seq && get(this.#path);
    [this.deck, this.tournament] = await Promise.all([this.game.deckOf(match), tournament, this.#refresh(newer)]);
    this.#follow(events.at(-1).type === "match_ended" ? null : events.at(-1).seq);
    for (const sending of this.#outbox.resume()) this.#watch(sending).catch(complain);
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
    return Boolean(identity()?.operator || this.tournament?.you.role) && !hasSeat(this.match);
  }

  /** "open", "ruled" or null, as in a list of matches. */
  get disputed() {
    const states = [...this.#disputes.values()];
    return states.includes("open") ? "open" : (states[0] ?? null);
  }

  /** The answer to the open prompt, if it is on its way or waits for a pause to end. */
  get moveInFlight() {
    return this.#outbox.unanswered.find(({ type, prompt }) => type === "move" && prompt === this.match.prompt?.id);
  }

  /** The choices that this seat has sent for the prompt which others have yet to answer. */
  get ownChoices() {
    return this.#ownMove?.prompt === this.#prompt ? (this.#ownMove.choices ?? []) : [];
  }

  send(command) {
    const sending = this.#watch(this.#outbox.send(command, (body) => signed(body, this.#given)));
    this.#listener.onChange();
    return sending;
  }

  #watch(sending) {
    return sending.finally(this.#listener.onChange);
  }

  #isPausedAt(prompt) {
    return Boolean(this.match.pause) && !this.ended && this.match.prompt?.id === prompt;
  }

  // Every refusal goes in the audit log, so the move is not tried again until the pause is seen to be over.
  async #untilResumed(prompt, refusal) {
    if (refusal) await Promise.all([this.#catchUp(), backOff(0)]);
    while (this.#isPausedAt(prompt)) await new Promise((resolve) => this.#awaitingChange.push(resolve));
  }

  #follow(after) {
    let doubted = false;
    const keepUp = coalesced(() => {
      const behind = doubted || this.match.seq < this.#heard.at(-1)?.seq;
      doubted = false;
      return this.#catchUp(behind);
    });
    const catchUp = () => {
      doubted = true;
      return keepUp();
    };
    const onEvents = (events) => {
      for (const event of events) this.#note(event);
      this.#heard.push(...events);
      this.#step();
      keepUp().then(() => events.forEach(this.#listener.onEvent));
    };
    const onFilings = (filings) => {
      for (const { type, data } of filings) {
        if (type === "dispute_opened") this.#disputes.set(data.dispute, "open");
        if (type === "ruling_made") this.#disputes.set(data.dispute, "ruled");
      }
      catchUp();
    };
    const onDocketError = (error) => error.params?.kind === "docket" || this.#listener.onFailure(error);
    // A corrected device clock is no event of the match.
    onWake(catchUp);
    if (after !== null) follow(`${this.#path}/stream`, { after, onEvents, onError: this.#listener.onFailure });
    follow(`${this.#path}/docket/stream`, { after: 0, minor: true, onEvents: onFilings, onError: onDocketError });
    this.#followResult(this.match, catchUp);
  }

  #fetchTournament() {
    return get(`/v1/tournaments/${this.match.tournament.id}`, { show: "mine" }).catch(unlessDamaged);
  }

  async #catchUp(behind = true) {
    for (let failures = 0; ; failures++) {
      try {
        await this.#refresh(behind && get(this.#path));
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
      await this.#nameDecliners();
      if (replay) this.recap = { ...replay.rounds.at(-1), lines: replay.rounds.flatMap(({ lines }) => lines) };
    } catch (error) {
      this.#recapIsStale ||= Boolean(fetchingReplay);
      throw error;
    }
  }

  async #nameDecliners() {
    if (this.match.status !== "open") return;
    for (const [id, name] of this.declined) {
      const player = name === undefined && (await get(`/v1/players/${id}`));
      if (player && this.declined.has(id)) this.declined.set(id, player.name);
    }
  }

  // Replies can cross, and a repeated command is answered with the match as it was then.
  #accept(match) {
    syncClock(match.now);
    if (!this.#given || match.seq >= this.#given.seq) this.#given = match;
    this.#heard = this.#heard.filter(({ seq }) => seq > match.seq);
    this.#witness();
    this.#step();
  }

  async #witness() {
    noteMatch(this.#given, knownServerKeys());
    if (!this.#given.ended_at && (await refreshServerKeys(this.#given.id))) noteMatch(this.#given, knownServerKeys());
  }

  #step() {
    // The reply to a move from this page is on its way. One's own step from anywhere else must be asked about.
    const asksFor = (seat, player) => (player ? player === identity()?.id : seat === this.#given.you && !this.#outbox.unanswered.length);
    const match = stepped(this.#given, this.#heard, asksFor);
    if (!this.match || match.seq >= this.match.seq) this.match = match;
    for (const resolve of this.#awaitingChange.splice(0)) resolve();
  }

  #note({ type, data }) {
    const { reveal } = this.game;
    if (type === reveal?.opener) this.#round = reveal.roundIn(data);
    if (type === reveal?.event) this.#revealedRound = this.#round;
    if (type === "invitation_declined" && data.player !== this.match.host) this.declined.set(data.player, undefined);
    if (type === "player_joined") this.declined.delete(data.player);
    if (type === "unseated" && data.player && data.player === identity()?.id) this.unseated = true;
    if (type === "prompt_opened") this.#prompt = data.id;
    if (type === "move_made" && data.seat === this.match.you) this.#ownMove = data;
    if (!reveal || (this.#round && this.#revealedRound === this.#round && type !== "move_made")) this.#recapIsStale = true;
  }
}
