// Fuksimatrikkelipeli's table: the seats, the deck, the centre and the discards.

import { happenings } from "../../board/recap.js";
import { seatFace, seatName, seatTitle } from "../../board/seats.js";
import { t as boardWords } from "../../board/strings.js";
import { enlargeButton } from "../../cards/enlarge.js";
import { nameTag } from "../../shared/controls.js";
import { openDialog } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { cardBack, deckCard, effectText } from "./cards.js";
import { cardBrowser, emphasisMarks } from "./panels.js";
import { t } from "./strings.js";

export function board({ match, deck, recap }) {
  const { state } = match;
  const emphasis = state.players[match.you]?.emphasis;
  const centre = state.centre.map((id) => deckCard(deck, id, emphasis, "next_round"));
  return h(
    "section.board.cloth",
    { "aria-label": boardWords.table },
    h("ul.owners", state.players.map((owner) => ownerChip(match, owner))),
    h(
      "div.centre",
      pile(t.deck, state.deck_size, state.deck_size > 0 && cardBack()),
      h("div.centre-cards", { class: state.centre.length > 1 && "several" }, centre.length ? centre : h("span.pile-place")),
      discardPile(deck, state.discards),
      enlargeButton(),
    ),
    h("ul.stakes", stakes(match, deck, recap)),
    lastAward(match, recap),
  );
}

function ownerChip(match, owner) {
  const seat = match.seats[owner.seat];
  return h(
    "li.owner",
    { key: owner.seat, class: owner.seat === match.you && "mine" },
    seatFace(match, seat),
    h("span.owner-who", seatTitle(match, seat), h("span.owner-facts", emphasisMarks(owner), t.fuksis(owner.won.length))),
  );
}

function pile(name, size, top) {
  return h("span.pile", top || h("span.pile-place"), h("span", `${name} ${size}`));
}

function discardPile(deck, discards) {
  const newestFirst = () => cardBrowser([...discards].reverse().map((id) => deckCard(deck, id)));
  const onclick = () => openDialog(t.discards, () => (discards.length ? newestFirst() : h("p", t.noDiscards)));
  const top = discards.length > 0 && h("span", { "aria-hidden": true }, deckCard(deck, discards.at(-1)));
  return h("button.discards", { onclick }, pile(t.discards, discards.length, top));
}

/** What rides on this round, besides the fuksi itself. */
function stakes({ state, seats }, deck, recap) {
  // Once this round's effects are spent, those that wait are for the next.
  const when = recap?.round === state.round && happenings(recap, "effect_played").some(({ acts }) => acts === "next_round") ? "next_round" : "now";
  const prize = (id) => {
    const card = deck.entries.get(id);
    const { effect } = card.type === "fuksi" ? deck.entries.get(card.group) : card;
    const lead = card.type === "fuksi" ? t.winnerMay : t.winnerMust;
    return effect && h("li", `${lead} `, h("strong", effectText(effect, "next_round")));
  };
  const inForce = ({ seat, source }) => {
    const { name, effect } = deck.entries.get(source);
    return h("li.in-force", seatName(seats[seat]), ": ", h("strong", effectText(effect, when)), " (", nameTag(name), ")");
  };
  return [state.centre.map(prize), state.waiting_effects.map(inForce), state.closing && h("li", t.closing)];
}

function lastAward(match, recap) {
  const [award] = happenings(recap, "round_awarded");
  if (!award) return null;
  const own = happenings(recap, "total_counted").find(({ seat }) => seat === match.you);
  const words = award.winner === null ? t.roundTied(recap.round, award.total) : t.roundWon(recap.round, seatName(match.seats[award.winner]), award.total);
  const led = award.leaders.includes(match.you);
  return h("p.award", { key: recap.round, class: led && "won" }, words, ". ", award.lowest_wins.length > 0 && `${t.lowestWon} `, own && !led && t.yourTotalWas(own.total));
}
