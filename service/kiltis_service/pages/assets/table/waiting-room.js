// A table before its match starts: the seats, and the ways to fill them.

import { isFree, isOpen, keptSeat, seatAvatar, seatName, seatTitle } from "../board/seats.js";
import { chosenStrategy, levelChoice } from "../shared/bot-level.js";
import { BOT_NAMES } from "../shared/bot-names.js";
import { countdown, duration } from "../shared/clock.js";
import { nameTag } from "../shared/controls.js";
import { confirmed } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { identity } from "../shared/identity.js";
import { joinCommand } from "../shared/match-commands.js";
import { action } from "../shared/notices.js";
import { shareBox } from "../shared/sharing.js";
import { requireIdentity } from "../shared/sign-up.js";
import { accountAddress } from "../shared/states.js";
import { attendanceRules } from "./attendance.js";
import { t } from "./strings.js";

export function waitingRoom(live, redraw) {
  const { match } = live;
  const free = match.seats.filter(isFree).length;
  return h(
    "div.sides",
    { key: "waiting" },
    h(
      "section.board.cloth.waiting-room",
      h("h2", { "data-focus-home": true }, t.seatsFree(free)),
      h("ul.places", match.seats.map((seat) => place(live, seat))),
      h("div.declined", { role: "status" }, [...live.declined].map(([id, name]) => name !== undefined && h("p", { key: id }, nameTag(name), t.hasDeclined))),
      h("div.row", seatingButtons(live)),
      match.deadline && !match.pause && h("small.hint", match.tournament ? t.startsIn : t.closesIn, " ", countdown(match.deadline)),
    ),
    h(
      "div.side",
      !match.tournament && h("section.panel.inviting", { key: "inviting" }, h("h2", t.invite), shareBox(location.origin + location.pathname)),
      botsPanel(live, free, redraw),
      h("section.panel", h("h2", t.houseRules), h("ul.house-rules", houseRules(live).map((rule) => h("li", rule)))),
    ),
  );
}

function place(live, seat) {
  const { match } = live;
  const face = isFree(seat) ? h("span.vacant", icon("person")) : h("span.seat-face", seatAvatar(seat));
  const awaited = isFree(seat) && !isOpen(seat) && h("small", seat.entrant ? t.awaited : t.seatKept);
  return h(
    "li.owner",
    { key: seat.seat, class: [seat.seat === match.you && "mine", isFree(seat) && "free"] },
    face,
    h("span.owner-who", seatTitle(match, seat), awaited),
    unseatButton(live, seat),
  );
}

function unseatButton(live, seat) {
  const player = seat.player ?? seat.reserved_for;
  if (!live.isHost || live.match.tournament || isOpen(seat) || player === identity().id) return null;
  // Naming the player keeps a slow confirmation from unseating whoever has sat down since.
  const command = { type: "unseat", seat: seat.seat, ...(player && { player }) };
  const onclick = action(async () => (await confirmed(t.unseatTitle, [seatName(seat), player ? t.unseatPerson : t.unseatBot], t.unseat)) && live.send(command));
  return h("button.button.quiet.square", { onclick, "aria-label": `${t.unseat}: ${seatName(seat).textContent}`, title: t.unseat }, icon("close"));
}

function seatingButtons(live) {
  const { match } = live;
  const me = identity();
  const open = match.seats.filter(isOpen).length;
  const invited = Boolean(keptSeat(match));
  const welcome = invited || (open > 0 && !me?.operator && !live.unseated);
  const join = action(async () => (await requireIdentity()) && live.send(await joinCommand(match)));
  return [
    match.you === null && welcome && h("button.button.primary.big.grow", { key: "join", onclick: join }, t.takeSeat),
    invited && !match.tournament && !live.isHost && h("button.button", { key: "decline", onclick: action(() => live.send({ type: "decline" })) }, t.decline),
    !me && !open && h("p", { key: "kept" }, t.allKept, " ", h("a", { href: accountAddress() }, t.signInToSit)),
    match.you !== null && h("button.button.quiet", { key: "leave", onclick: action(() => live.send({ type: "leave" })) }, t.leave),
  ];
}

function botsPanel(live, free, redraw) {
  const { match } = live;
  const open = match.seats.filter(isOpen).length;
  if (!live.isHost || match.tournament || !open) return null;
  const strategy = chosenStrategy();
  const addBot = () => live.send({ type: "add_bot", strategy });
  const fill = async () => {
    while (live.match.status === "open" && live.match.seats.some(isOpen)) await addBot();
  };
  return h(
    "section.panel.bots",
    { key: "bots" },
    h("h2", t.orBots),
    levelChoice("level", redraw),
    h(
      "div.row",
      h("button.button", { key: "add", onclick: action(addBot) }, icon("plus"), BOT_NAMES[strategy]),
      open > 1 && match.you !== null && h("button.button.primary", { key: "fill", onclick: action(fill) }, icon("bot"), open < free ? t.fillRest : t.fillWithBots),
    ),
  );
}

function houseRules({ match, deck, game }) {
  const rules = [match.move_seconds ? t.perMove(duration(match.move_seconds)) : t.noClock, t[match.visibility]];
  return [...rules, ...attendanceRules(match), ...game.houseRules({ match, deck })];
}
