// A match's disputes, kept up to date, and what this person may do about them.

import { get, getAll, post } from "../shared/api.js";
import { backOff } from "../shared/connection.js";
import { identity } from "../shared/identity.js";
import { language } from "../shared/language.js";
import { complain } from "../shared/notices.js";
import { Outbox } from "../shared/outbox.js";
import { keepReceipt } from "../shared/receipts.js";
import { coalesced, follow } from "../shared/stream.js";

export class Docket {
  disputes = [];
  /** By dispute, once asked for. */
  evidence = new Map();
  mayDispute = false;

  #playback;
  #path;
  #onChange;
  #onFailure;
  #outboxes = new Map();

  constructor(playback, onChange, onFailure) {
    this.#playback = playback;
    this.#path = `/v1/matches/${playback.match.id}`;
    this.#onChange = onChange;
    this.#onFailure = onFailure;
  }

  async start() {
    const { match } = this.#playback;
    const me = identity();
    const tournament = me && match.tournament && (await get(`/v1/tournaments/${match.tournament.id}`, { show: "mine" }));
    const involved = [match.host, ...match.seats.flatMap((seat) => [seat.player, seat.reserved_for])];
    this.mayDispute = Boolean(me && (me.operator || involved.includes(me.id) || tournament?.you.role));
    await this.#load();
    const filings = this.disputes.flatMap((dispute) => [dispute, ...dispute.statements, ...dispute.rulings]);
    const after = Math.max(0, ...filings.map((filing) => filing.docket_seq));
    follow(`${this.#path}/docket/stream`, { after, onEvents: this.catchUp, onError: this.#onFailure });
    // A ruling may have come between the match and its docket.
    if (after) this.catchUp();
    const paths = ["", ...this.disputes.flatMap(({ id }) => [`/${id}/statements`, `/${id}/rulings`])];
    for (const sending of paths.flatMap((path) => this.#outbox(path).resume())) sending.then(this.refresh).catch(complain);
  }

  redraw = () => this.#onChange();

  refresh = coalesced(async () => {
    await Promise.all([this.#load(), this.#playback.reload()]);
    const early = [...this.evidence].filter(([, { luck }]) => this.#playback.ended && !luck);
    await Promise.all(early.map(([id]) => this.loadEvidence(id)));
    this.#onChange();
  });

  /** No event is told twice, so this goes on until the page has what it told of. */
  catchUp = coalesced(async () => {
    for (let failures = 0; ; failures++) {
      try {
        return await this.refresh();
      } catch (error) {
        if (!error.passing) return this.#onFailure(error);
        await backOff(failures, error.retryAfter);
      }
    }
  });

  /** `path` is what follows /disputes. */
  async file(path, body) {
    const dispute = await this.#outbox(path).send(body);
    await this.refresh().catch(complain);
    return dispute;
  }

  async removeText(docketSeq) {
    await post(`${this.#path}/docket/removals`, { docket_seq: docketSeq }, { tries: 3 });
    await this.refresh();
  }

  async loadEvidence(id) {
    const { evidence } = await get(`${this.#path}/disputes/${id}`, { lang: language });
    this.evidence.set(id, evidence);
    this.#onChange();
  }

  #outbox(path) {
    if (!this.#outboxes.has(path)) this.#outboxes.set(path, new Outbox(`${this.#path}/disputes${path}`, ({ receipt }) => receipt && keepReceipt(receipt)));
    return this.#outboxes.get(path);
  }

  async #load() {
    this.disputes = await getAll(`${this.#path}/disputes`, "disputes");
  }
}
