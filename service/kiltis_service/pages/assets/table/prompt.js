// The player's own corner of the table: answering a prompt, or waiting with their cards in view.

import { seatName } from "../board/seats.js";
import { enlargeButton } from "../cards/enlarge.js";
import { plainOwnMove, plainQuestion } from "../plain/table.js";
import { countdown } from "../shared/clock.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { announce, complain } from "../shared/notices.js";
import { SETTLE_MS } from "../shared/second-tap.js";
import { t } from "./strings.js";

let selection = { prompt: null, chosen: [] };

export function ownCorner(live, redraw) {
  const { match } = live;
  if (match.you === null || match.seats[match.you].stand_in) {
    const note = match.you === null ? t.watching : t.standInPlays;
    return h("section.panel.corner", head(match, waitingFor(match)), h("p.muted", icon("eye"), " ", note));
  }
  const asked = match.prompt && !match.pause;
  const layout = live.game.docked && "docked";
  return h("section.panel.corner", { class: layout, "aria-label": t.yourMove }, asked ? promptForm(live, redraw) : waiting(live));
}

/** `{ title, hint, options, draw(option), layout, summary, verb }`; `options` may include unplayable ones. */
export function questionFor(live, chosen) {
  const { prompt } = live.match;
  const asked = live.game.questions[prompt.kind] ?? plainQuestion;
  return { options: prompt.options, layout: "answers", verb: t.confirm, ...asked(live, chosen) };
}

function head(match, title, hasCards) {
  const clock = match.deadline && !match.pause && h("span.clock", icon("clock"), countdown(match.deadline, t.timeLeft));
  return h("div.corner-head", h("h2", { "data-focus-home": true, id: "question" }, title), hasCards && enlargeButton(), clock);
}

function waitingFor(match) {
  if (match.pause) return t.paused;
  const late = match.seats.filter((seat) => seat.waiting);
  return late.length === 1 ? t.waitingFor(seatName(late[0])) : t.waitingForMany(late.length);
}

function waiting(live) {
  const held = live.moveInFlight;
  return [
    head(live.match, waitingFor(live.match), live.game.handOf(live)),
    held && h("p.notice.held-move", { role: "status" }, t.sentAfterPause),
    idleHand(live, held?.choices ?? live.ownChoices) ?? (!live.game.reveal && plainOwnMove(live)),
  ];
}

function idleHand(live, chosen = []) {
  const hand = live.game.handOf(live);
  if (!hand) return null;
  if (!hand.options.length) return h("p.muted", t.emptyHand);
  const card = (option) =>
    h("span.option", { key: option, class: chosen.includes(option) && "chosen" }, hand.draw(option), chosen.includes(option) && tick(t.chosen));
  return h("div.options.idle", { ...laidOut(hand), key: "idle", "aria-label": t.yourHand }, hand.options.map(card));
}

function laidOut({ layout, options }) {
  return { class: layout, role: "group", style: { "--across": options.length > 5 ? 4 : options.length, "--count": options.length } };
}

function tick(label) {
  return h("span.option-tick", icon("check"), label && h("span.visually-hidden", label));
}

// When the clock takes a question away, a tap that was meant to answer it must not pass the next one.
function startSelection(prompt, redraw) {
  const fresh = { prompt: prompt.id, chosen: [], sudden: selection.chosen.length > 0 && !selection.sent };
  const settle = () => {
    fresh.sudden = false;
    redraw();
  };
  if (fresh.sudden) setTimeout(settle, SETTLE_MS);
  selection = fresh;
}

function promptForm(live, redraw) {
  const { prompt } = live.match;
  if (selection.prompt !== prompt.id) startSelection(prompt, redraw);
  const inFlight = live.moveInFlight;
  const chosen = inFlight?.choices ?? selection.chosen;
  const question = questionFor(live, chosen);
  const complete = chosen.length >= Math.max(prompt.min, selection.sudden ? 1 : 0);

  const toggle = (option) => {
    if (inFlight) return;
    const others = chosen.filter((each) => each !== option);
    selection.chosen = chosen.includes(option) ? others : [...others, option].slice(-prompt.max);
    redraw();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (!complete) return announce(question.title);
    selection.sent = true;
    if (!inFlight) live.send({ type: "move", prompt: prompt.id, choices: chosen }).catch(complain);
  };
  const optionButton = (option) => {
    const pressed = chosen.includes(option);
    const props = { key: option, type: "button", value: option, "aria-pressed": pressed, disabled: !prompt.options.includes(option) };
    return h("button.option", { ...props, class: pressed && "chosen", onclick: () => toggle(option) }, question.draw(option), pressed && tick());
  };
  const hand = !question.showsHand && idleHand(live);

  return [
    head(live.match, question.title, live.game.handOf(live)),
    h(
      "form.stack.tight",
      { key: prompt.id, onsubmit, "data-prompt": prompt.id, "data-kind": prompt.kind },
      !question.hintBelow && question.hint && h("p.question-hint", question.hint),
      h("div.options", { ...laidOut(question), "aria-labelledby": "question" }, question.options.map(optionButton)),
      question.hintBelow && question.hint && h("p.question-hint", question.hint),
      h(
        "div.send",
        h("div.send-summary", { role: "status" }, question.summary),
        h("button.button.primary", { "aria-disabled": !complete || Boolean(inFlight) }, inFlight ? t.sending : question.verb),
      ),
      inFlight && h("p.sending-note", { role: "status" }, t.keepsTrying),
    ),
    hand && [h("h3", t.yourHand), hand],
  ];
}
