// Beside Fuksimatrikkelipeli's table: what everybody played, and what their restaurants hold.

import { happenings, playedBy } from "../../board/recap.js";
import { seatAvatar, seatName, seatTitle } from "../../board/seats.js";
import { enlargeButton } from "../../cards/enlarge.js";
import { nameTag } from "../../shared/controls.js";
import { openDialog } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { listed, number } from "../../shared/format.js";
import { attributeMark, deckCard, groupColour, restaurantCard } from "./cards.js";
import { ATTRIBUTE_NAMES, t } from "./strings.js";

export function emphasisMarks({ emphasis }) {
  const label = listed(emphasis.map((attribute) => ATTRIBUTE_NAMES[attribute]));
  return h("span.marks", { role: "img", "aria-label": label }, emphasis.map(attributeMark));
}

/** Cards in a dialog. */
export function cardBrowser(cards) {
  return h("div.stack.tight", h("div.row.end", enlargeButton()), h("div.cards.browse", cards));
}

export function plays({ match, deck, recap }) {
  if (!happenings(recap, "cards_revealed").length) return null;
  const [award] = happenings(recap, "round_awarded");
  const row = ({ seat, emphasis }) => {
    const cards = playedBy(recap, seat) ?? [];
    const counted = happenings(recap, "total_counted").find((each) => each.seat === seat);
    const led = award?.leaders.includes(seat);
    return h(
      "li.play",
      { key: `${recap.round} ${seat}`, class: [led && "led", cards.length > 1 && "several"] },
      seatTitle(match, match.seats[seat]),
      h(
        "div.play-outcome",
        counted && h("strong.play-total", h("span.visually-hidden", `${t.total} `), number(counted.total)),
        led && h("span.badge.gold", award.winner === null ? t.tied : t.won),
      ),
      h("div.cards", cards.length ? cards.map((id) => deckCard(deck, id, emphasis)) : h("span.muted", t.passed)),
    );
  };
  return h("ul.plays", match.state.players.map(row));
}

/** `scores` are by seat, if known. With `showHands`, any hand that the viewer may see is drawn too. */
export function holdings({ match, deck, scores, showHands }) {
  const row = (owner) => {
    const seat = match.seats[owner.seat];
    const restaurant = deck.entries.get(owner.restaurant);
    return h(
      "li.stack.tight",
      { key: owner.seat },
      h(
        "div.row.holder",
        seatAvatar(seat),
        h("div.grow", h("strong", seatName(seat)), h("div.holder-facts", emphasisMarks(owner), " ", restaurant && [nameTag(restaurant.name), " · "], t.inHand(owner.hand_size))),
        scores && h("strong.numeric", `${number(scores[owner.seat], 1)} ${t.points}`),
      ),
      h("div.row", owner.won.length ? groups(deck, owner) : h("small.muted", t.noFuksis)),
      showHands && owner.hand?.length > 0 && h("div.cards.held", owner.hand.map((id) => deckCard(deck, id, owner.emphasis))),
    );
  };
  return h("section.panel.holdings", h("h2", t.restaurants), h("ul.list", match.state.players.map(row)));
}

function groups(deck, owner) {
  const byGroup = new Map();
  for (const id of owner.won) {
    const { group } = deck.entries.get(id);
    byGroup.set(group, [...(byGroup.get(group) ?? []), id]);
  }
  const patch = ([group, fuksis]) => {
    const { name } = deck.entries.get(group);
    const cards = () => cardBrowser([restaurantCard(deck, owner.restaurant), fuksis.map((id) => deckCard(deck, id))]);
    const props = { key: group, style: groupColour(deck, group), onclick: () => openDialog(name, cards) };
    return h("button.patch.group", props, nameTag(name), h("span", `×${fuksis.length}`));
  };
  return [...byGroup].sort(([, a], [, b]) => b.length - a.length).map(patch);
}

/** What this seat's own peeks and steals showed, and what was stolen from it. */
export function glimpses({ match, deck }) {
  const told = ({ round, kind, seat, target, cards }) => {
    const key = [round, kind, seat, target, cards].join();
    const name = seatName(match.seats[seat === match.you ? target : seat]);
    if (kind === "peek" && seat !== match.you) return h("p.glimpse", { key }, t.theyPeeked(name));
    const seen = cards.map((id) => deckCard(deck, id));
    if (kind === "steal") return h("div.glimpse.stolen", { key }, h("p", seat === match.you ? t.youStole(name) : t.theyStole(name)), seen);
    return h("details.glimpse", { key, open: true }, h("summary", t.youPeeked(name)), h("div.cards", seen));
  };
  return match.state.glimpses?.length > 0 && match.state.glimpses.map(told);
}
