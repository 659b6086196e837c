// Playing again: one new table for everybody of this one, and the offer as the others see it.

import { isFree, keptSeat, seatName } from "../board/seats.js";
import { onNotices } from "../news/feed.js";
import { getAll, post } from "../shared/api.js";
import { onWake } from "../shared/connection.js";
import { h } from "../shared/dom.js";
import { identity } from "../shared/identity.js";
import { joinAndGo, matchOutbox } from "../shared/match-commands.js";
import { action } from "../shared/notices.js";
import { coalesced } from "../shared/stream.js";
import { t } from "./strings.js";

export class Rematch {
  #live;
  #onChange;
  #watching = false;
  /** @type {any} The new table, while it has this player or keeps their seat. */
  #offer = null;

  /**
   * @param {{ match: any, ended: boolean }} live
   * @param {() => void} onChange
   */
  constructor(live, onChange) {
    this.#live = live;
    this.#onChange = onChange;
  }

  get possible() {
    const { match, ended } = this.#live;
    return ended && Boolean(match.state) && match.you !== null && !match.tournament;
  }

  /** Starts looking for an offer, once there can be one. */
  watch() {
    if (this.#watching || !this.possible) return;
    this.#watching = true;
    onNotices(this.#look);
    onWake(this.#look);
    this.#look();
  }

  buttons() {
    const offer = this.#offer;
    const asker = offer && keptSeat(offer) && offer.seats.find((/** @type {any} */ seat) => [seat.player, seat.reserved_for].includes(offer.host));
    const offered = asker && offer.host !== identity()?.id;
    // Asking twice gives the same table, so it is safe to repeat.
    const again = action(() => post(`/v1/matches/${this.#live.match.id}/rematch`, undefined, { tries: 4 }).then(joinAndGo));
    const decline = action(() => matchOutbox(offer.id).send({ type: "decline" }).finally(this.#look));
    const seated = offer && offer.you !== null && !isFree(offer.seats[offer.you]);
    return [
      offered && h("p.notice.rematch-offer", { key: "offer", role: "status" }, seatName(asker), t.wantsRematch),
      h("button.button.primary", { key: "again", onclick: again }, seated ? t.toRematch : t.playAgain),
      offered && h("button.button", { key: "decline", onclick: decline }, t.decline),
    ];
  }

  #look = coalesced(async () => {
    // The button works without this, and the next notice or waking looks again.
    const own = await getAll("/v1/me", "matches").catch(() => null);
    if (!own) return;
    this.#offer = own.find((match) => match.rematch_of === this.#live.match.id) ?? null;
    this.#onChange();
  });
}
