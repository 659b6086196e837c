// A seat: who is in it, and whether they owe a move.

import { avatar, nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { identity } from "../shared/identity.js";
import { t } from "./strings.js";

export function isFree(seat) {
  return !(seat.player || seat.bot || seat.stand_in);
}

/** Free, and kept for nobody. */
export function isOpen(seat) {
  return isFree(seat) && !seat.reserved_for && !seat.entrant;
}

/** The seat that waits for the signed-in player, if any. */
export function keptSeat({ status, seats }) {
  return status === "open" ? seats.find((seat) => isFree(seat) && seat.reserved_for && seat.reserved_for === identity()?.id) : undefined;
}

/** Whether this browser's player sits in the match, or has a seat kept there. */
export function hasSeat({ seats }) {
  const me = identity();
  return Boolean(me) && seats.some((seat) => [seat.player, seat.reserved_for].includes(me.id));
}

export function namesAt({ seats }) {
  return seats.filter((seat) => !isFree(seat) || seat.name).map((seat, place) => [place > 0 && ", ", nameTag(seat.name)]);
}

export function seatName(seat) {
  return nameTag(seat.name ?? (isFree(seat) && !seat.reserved_for ? t.freeSeat : null));
}

export function seatAvatar(seat) {
  return avatar(seat.name, seat.seat, seat.bot && icon("bot"));
}

/** The avatar, with a tick or dots while the table waits for somebody. */
export function seatFace(match, seat) {
  const asking = match.seats.some((each) => each.waiting);
  const status = seat.waiting ? t.choosing : t.ready;
  const mark = h("span.seat-status", { class: seat.waiting ? "waiting" : "ready", role: "img", "aria-label": status, title: status }, seat.waiting ? "•••" : icon("check"));
  return h("span.seat-face", seatAvatar(seat), asking && mark);
}

export function seatTitle(match, seat) {
  return h(
    "span.seat-title",
    { title: seat.name },
    seatName(seat),
    seat.seat === match.you && h("span.visually-hidden", ` (${t.you})`),
    seat.stand_in && h("span.badge", t[seat.stand_in]),
    seat.away && h("span.badge.away", t.away),
  );
}

/** A report gives no score to somebody who was absent or left, and the service fills in a 0. */
export function isUnscored(match, score) {
  return match.verdict_source === "report" && score === 0;
}
