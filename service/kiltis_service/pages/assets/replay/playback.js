// A match's replay, and the event of it that is on screen.

import { tableOf } from "../games/table.js";
import { get } from "../shared/api.js";
import { language } from "../shared/language.js";
import { coalesced } from "../shared/stream.js";

const STEP_MS = 900;

export class Playback {
  /** The match as it is now. */
  match;
  deck;
  replay;
  /** A seat's number as text, or null for all that the caller may see. */
  pointOfView;
  seq;
  /** `{ match, recap }` just after `seq`. While scrubbing it may lag a little. */
  frame;

  #path;
  #onChange;
  #timer = null;
  #askedView;
  #frames = new Map();
  #fetchFrame = coalesced(() => this.#loadFrame());

  constructor(id, onChange, onFailure) {
    this.#path = `/v1/matches/${id}`;
    this.#onChange = onChange;
    this.onFailure = onFailure;
  }

  async start(seq, pointOfView) {
    this.match = await get(this.#path);
    this.pointOfView = this.ended && this.match.seats.some(({ seat }) => `${seat}` === pointOfView) ? pointOfView : null;
    [this.deck, this.replay] = await Promise.all([this.game.deckOf(this.match), this.#fetchReplay(this.pointOfView)]);
    const opening = this.ended ? (this.replay.rounds[1]?.first_seq ?? 1) : this.replay.seq;
    this.seq = this.#within(seq || opening);
    await this.#loadFrame();
  }

  get game() {
    return tableOf(this.match.game);
  }

  get ended() {
    return this.match.ended_at !== null;
  }

  get playing() {
    return this.#timer !== null;
  }

  get round() {
    return this.roundAt(this.seq);
  }

  roundAt(seq) {
    return this.replay.rounds.find((round) => seq <= round.last_seq);
  }

  lineAt(seq) {
    return this.roundAt(seq)?.lines.find((line) => line.seq === seq);
  }

  /** After a new event or a ruling. */
  async reload() {
    const [match, replay] = await Promise.all([get(this.#path), this.#fetchReplay(this.pointOfView)]);
    const atTheEnd = this.seq === this.replay.seq;
    Object.assign(this, { match, replay });
    this.#show(atTheEnd ? replay.seq : this.seq);
  }

  async lookAs(pointOfView) {
    this.#askedView = pointOfView;
    const replay = await this.#fetchReplay(pointOfView);
    // Arrow keys run through the list faster than replies come, and those can cross.
    if (pointOfView !== this.#askedView) return;
    Object.assign(this, { replay, pointOfView });
    this.#show(this.seq);
  }

  goTo(seq) {
    this.#stop();
    this.#show(seq);
  }

  /** Back to the start of this round or the one before, or on to the next. */
  skipRound(direction) {
    this.goTo(direction > 0 ? this.round.last_seq + 1 : this.roundAt(this.seq - 1).first_seq);
  }

  togglePlaying() {
    if (this.playing) return this.goTo(this.seq);
    this.#timer = setInterval(() => (this.seq + 1 < this.replay.seq ? this.#show(this.seq + 1) : this.goTo(this.replay.seq)), STEP_MS);
    this.#show(this.seq === this.replay.seq ? 1 : this.seq + 1);
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = null;
  }

  #within(seq) {
    return Math.max(1, Math.min(this.replay.seq, seq));
  }

  #show(seq) {
    this.seq = this.#within(seq);
    this.#onChange();
    this.#fetchFrame().then(this.#onChange, this.onFailure);
  }

  #fetchReplay(pointOfView) {
    return get(`${this.#path}/replay`, { lang: language, as: pointOfView });
  }

  async #loadFrame() {
    const { seq, round } = this;
    // Asking for every hand of a running match is the operator's alone, and is audited.
    const as = this.pointOfView ?? (this.ended ? "all" : null);
    const key = `${as} ${seq}`;
    if (!this.#frames.has(key)) this.#frames.set(key, await get(this.#path, { at: seq, as }));
    this.frame = { match: this.#frames.get(key), recap: { ...round, lines: round.lines.filter((line) => line.seq <= seq) } };
  }
}
