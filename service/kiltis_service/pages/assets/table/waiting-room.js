// A table before its match starts: the seats, and the ways to fill them.

import { isFree, seatAvatar, seatTitle } from "../board/seats.js";
import { countdown, duration } from "../shared/clock.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { identity } from "../shared/identity.js";
import { joinCommand } from "../shared/match-commands.js";
import { action } from "../shared/notices.js";
import { shareBox } from "../shared/sharing.js";
import { requireIdentity } from "../shared/sign-up.js";
import { t } from "./strings.js";

export function waitingRoom(live) {
  const { match } = live;
  const free = match.seats.filter(isFree).length;
  return h(
    "div.sides",
    { key: "waiting" },
    h(
      "section.board.cloth.waiting-room",
      h("h2", { "data-focus-home": true }, t.seatsFree(free)),
      h("ul.places", match.seats.map((seat) => place(match, seat))),
      h("div.row", seatingButtons(live, free)),
      match.deadline && !match.pause && h("small.hint", match.tournament ? t.startsIn : t.closesIn, " ", countdown(match.deadline)),
    ),
    h(
      "div.side",
      !match.tournament && h("section.panel", h("h2", t.invite), shareBox(location.origin + location.pathname)),
      h("section.panel", h("h2", t.houseRules), h("ul.house-rules", houseRules(live).map((rule) => h("li", rule)))),
    ),
  );
}

function place(match, seat) {
  const face = isFree(seat) ? h("span.vacant", icon("person")) : h("span.seat-face", seatAvatar(seat));
  const awaited = isFree(seat) && seat.entrant && h("small", t.awaited);
  return h("li.owner", { key: seat.seat, class: [seat.seat === match.you && "mine", isFree(seat) && "free"] }, face, h("span.owner-who", seatTitle(match, seat), awaited));
}

function seatingButtons(live, free) {
  const { match } = live;
  const me = identity();
  const welcome = match.tournament ? match.seats.some((seat) => me && seat.reserved_for === me.id) : !me?.operator;
  const join = action(async () => (await requireIdentity()) && live.send(joinCommand()));
  const addBot = (strategy) => live.send({ type: "add_bot", strategy });
  const fill = async () => {
    while (live.match.status === "open") await addBot("greedy");
  };
  return [
    match.you === null && welcome && h("button.button.primary.big.grow", { key: "join", onclick: join }, t.takeSeat),
    live.isHost && !match.tournament && [
      h("button.button", { key: "greedy", onclick: action(() => addBot("greedy")) }, icon("plus"), t.addGreedy),
      h("button.button", { key: "random", onclick: action(() => addBot("random")) }, icon("plus"), t.addRandom),
      free > 1 && match.you !== null && h("button.button.primary", { key: "fill", onclick: action(fill) }, icon("bot"), t.fillWithBots),
    ],
    match.you !== null && h("button.button.quiet", { key: "leave", onclick: action(() => live.send({ type: "leave" })) }, t.leave),
  ];
}

function houseRules({ match, deck, game }) {
  const rules = [match.move_seconds ? t.perMove(duration(match.move_seconds)) : t.noClock, t[match.visibility]];
  return [...rules, ...game.houseRules({ match, deck })];
}
