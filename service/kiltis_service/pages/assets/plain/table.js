// A table for any game, drawn from what every match has: seats, running scores, prompts and told lines.

/** @import { Position, Question, Recap, Seat, Table, View } from "../games/interface.js" */

import { seatFace, seatTitle } from "../board/seats.js";
import { t as boardWords } from "../board/strings.js";
import { h } from "../shared/dom.js";
import { inWords, number } from "../shared/format.js";
import { strings } from "../shared/language.js";

const t = strings({
  choose: { en: "Choose", fi: "Valitse" },
  one: { en: "one", fi: "yksi" },
  upTo: { en: "up to", fi: "enintään" },
  toldOptions: { en: ". Your options: ", fi: ". Vaihtoehtosi: " },
  score: { en: "Score", fi: "Pisteet" },
  soFar: { en: "What has happened", fi: "Tähän mennessä" },
  state: { en: "The position as data", fi: "Pelitilanne datana" },
  yes: { en: "yes", fi: "kyllä" },
  no: { en: "no", fi: "ei" },
});

/** @type {Table} */
export const table = {
  deckOf: () => null,
  houseRules: ({ match }) => Object.entries(match.options).map(([name, value]) => `${inWords(name)}: ${valueInWords(value)}`),
  board,
  plays: () => null,
  holdings: () => null,
  roundOf: (_, recap) => recap?.round ?? 0,
  roundName: (round) => (round ? boardWords.round(round) : boardWords.setUp),
  questions: {},
  handOf: () => null,
  secrets: () => null,
  docked: false,
  isCrowded: () => false,
  reveal: null,
  goal: () => null,
  primer: [],
  recap: ({ story }) => [h("h2", t.soFar), h("div.whole-story", { tabindex: 0, role: "group", "aria-label": t.soFar }, story)],
  routine: [],
  unspoken: [],
  scoringNote: () => null,
};

/**
 * For a kind of prompt that the game has no question for.
 * @param {Position & { recap: Recap | null }} position
 * @returns {Question}
 */
export function plainQuestion({ match, recap }) {
  const { kind = "", min = 1, max = 1 } = match.prompt ?? {};
  const asked = (recap?.lines ?? []).filter(({ type, data }) => type === "prompt_opened" && data.prompt?.kind === kind);
  const words = new Map(asked.flatMap(optionsTold));
  return { title: `${t.choose} ${howMany(min, max)}`, hint: inWords(kind), draw: (option) => h("bdi", words.get(option) ?? option.replaceAll("_", " ")) };
}

/**
 * Each option with its words, from the list that ends a prompt's line. None if a comma in the words makes that unclear.
 * @param {Recap["lines"][number]} line
 * @returns {[string, string][]}
 */
function optionsTold({ data, text }) {
  const [, list, ...more] = (text ?? "").split(t.toldOptions);
  const words = list?.slice(0, -1).split(", ") ?? [];
  return more.length === 0 && words.length === data.prompt.options.length ? words.map((word, place) => [data.prompt.options[place], word]) : [];
}

/**
 * The seat's answer to the open prompt, while others have yet to give theirs.
 * @param {Position & { recap: Recap | null }} position
 */
export function plainOwnMove({ match, recap }) {
  const last = recap?.lines.findLast(({ type, data }) => type === "prompt_opened" || (type === "move_made" && data.seat === match.you));
  return last?.type === "move_made" && h("p.own-move", last.text);
}

/**
 * @param {number} least
 * @param {number} most
 */
function howMany(least, most) {
  const count = most === 1 ? t.one : most;
  if (least === most) return count;
  return least === 0 ? `${t.upTo} ${count}` : `${least}–${most}`;
}

/** @param {View} view */
function board({ match, scores }) {
  /** @param {Seat} seat */
  const row = (seat) =>
    h(
      "li.owner",
      { key: seat.seat, class: seat.seat === match.you && "mine" },
      seatFace(match, seat),
      h("span.owner-who", seatTitle(match, seat)),
      scores && h("strong.plain-score", h("span.visually-hidden", `${t.score} `), number(scores[seat.seat])),
    );
  return h(
    "section.board.cloth",
    { "aria-label": boardWords.table },
    h("ul.plain-seats", match.seats.map(row)),
    h("details.plain-state", h("summary", t.state), h("pre", JSON.stringify(match.state, null, 1))),
  );
}

/** @param {unknown} value */
function valueInWords(value) {
  if (typeof value === "boolean") return value ? t.yes : t.no;
  return typeof value === "string" ? value : JSON.stringify(value);
}
