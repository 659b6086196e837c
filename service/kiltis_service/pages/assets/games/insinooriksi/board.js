// Insinööriksi's table: each student's motivation and credits, and what their last card did.

import { happenings, playedBy } from "../../board/recap.js";
import { seatFace, seatTitle } from "../../board/seats.js";
import { t as boardWords } from "../../board/strings.js";
import { enlargeButton } from "../../cards/enlarge.js";
import { h } from "../../shared/dom.js";
import { number, signed } from "../../shared/format.js";
import { die, motivationMeter, motivationToken, studyCard } from "./cards.js";
import { t } from "./strings.js";

export function board({ match, recap }) {
  const revealed = happenings(recap, "cards_revealed").length > 0;
  return h(
    "section.board.cloth",
    { "aria-label": boardWords.table },
    h("div.students-head", { "aria-hidden": true }, h("span", t.motivationHead), h("span", revealed && t.playedInTurn(recap.round)), h("span", t.creditsHead)),
    h("ul.students", match.state.players.map((student) => row(match, student, recap))),
    revealed && enlargeButton(),
  );
}

function row(match, { seat, motivation, credits }, recap) {
  return h(
    "li.student",
    { key: seat, class: seat === match.you && "mine" },
    seatFace(match, match.seats[seat]),
    h("span.student-who", seatTitle(match, match.seats[seat]), motivationMeter(motivation)),
    outcome(recap, seat),
    h("strong.student-credits", number(credits), h("span.visually-hidden", ` ${t.credits}`)),
  );
}

function outcome(recap, seat) {
  const card = playedBy(recap, seat)?.[0];
  if (!card) return h("span.outcome");
  const own = (type) => happenings(recap, type).filter((data) => data.seat === seat);
  const sum = (type, value) => own(type).reduce((total, data) => total + value(data), 0);
  const lost = (what) => sum("setback_suffered", (data) => Number(data.loses === what));
  const credits = sum("worked", (data) => data.credits) + sum("motivation_gained", (data) => data.credits) - lost("credit");
  const motivation = sum("motivation_gained", (data) => data.motivation) - own("worked").length - lost("motivation");
  const rolls = own("dice_rolled");
  return h(
    "span.outcome",
    { key: recap.round },
    studyCard(card),
    h("span.outcome-die", rolls.length > 0 && die(rolls.at(-1).value, rolls.length)),
    h(
      "span.changes",
      credits !== 0 && h("span", `${signed(credits)} ${t.creditsShort}`),
      motivation !== 0 && h("span", signed(motivation), motivationToken(), h("span.visually-hidden", t.ofMotivation)),
    ),
  );
}
