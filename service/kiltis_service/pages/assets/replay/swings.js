// One seat's chance of winning turn by turn, what moved it, and both seats' costliest choices.

/** @import { Analysis } from "./analysis.js" */

import { seatName } from "../board/seats.js";
import { seatColour } from "../shared/controls.js";
import { h, svg } from "../shared/dom.js";
import { signed } from "../shared/format.js";
import { t } from "./analysis-strings.js";
import { toTenths } from "./luck.js";
import { roundName } from "./transport.js";

/** @typedef {{ round: number, first_seq: number, win_chances: number[], swing: { choice: number[], dice: number[] } | null }} Round */
/** @typedef {{ round: number, seat: number, seq: number, by: string, text: string }} Choice */
/** @typedef {{ dice: number, guesses: number, own_choices: number, rival_choices: number, absence: number }} Totals */
/** @typedef {{ round: number, seq: number, start: number, choice: number, dice: number, played: boolean }} Turn In per cents. */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 170, 38, 8, 8, 20];
const DICE_DASHES = "1 4";
/** @type {(keyof Totals)[]} */
const CAUSES = ["dice", "guesses", "own_choices", "rival_choices", "absence"];

/**
 * @param {any} playback
 * @param {Analysis} analysis
 */
export function swingPanels(playback, analysis) {
  const { match } = playback;
  const seat = Number(playback.pointOfView ?? match.you ?? 0);
  const totals = analysis.seats[seat].swings;
  if (!totals) return null;
  const turns = analysis.rounds.map((round) => turnOf(round, seat));
  return [
    h(
      "section.panel.swings",
      { key: "swings" },
      h("h2", t.chanceOf(seatName(match.seats[seat]))),
      chart(playback, turns, seat),
      h("small.hint", t.underBestPlay),
      h("h3", t.inAll),
      causes(totals),
      h("small.hint", t.guessesAre),
      table(playback, turns, analysis.final_chances?.[seat]),
    ),
    h("section.panel.costliest", { key: "costliest" }, h("h2", t.costliest), costliest(playback, analysis.costliest)),
  ];
}

/**
 * @param {Round} round
 * @param {number} seat
 * @returns {Turn}
 */
function turnOf({ round, first_seq: seq, win_chances: chances, swing }, seat) {
  return {
    round,
    seq,
    start: inPercent(chances[seat]),
    choice: inPercent(swing?.choice[seat] ?? 0),
    dice: inPercent(swing?.dice[seat] ?? 0),
    played: Boolean(swing),
  };
}

/** @param {number} chance Nine decimals, give or take the error of a sum. */
function inPercent(chance) {
  return Number((100 * chance).toFixed(7));
}

/**
 * @param {any} playback
 * @param {number} seq
 */
function jump(playback, seq) {
  return () => {
    playback.goTo(seq);
    scrollTo({ top: 0 });
    /** @type {HTMLElement | null} */ (document.querySelector(".transport input"))?.focus({ preventScroll: true });
  };
}

/**
 * @param {any} playback
 * @param {Turn[]} turns
 * @param {number} seat
 */
function chart(playback, turns, seat) {
  /** @param {number} played How many turns. */
  const x = (played) => LEFT + ((WIDTH - LEFT - RIGHT) * played) / turns.length;
  /** @param {number} percent */
  const y = (percent) => TOP + ((HEIGHT - TOP - BOTTOM) * (100 - percent)) / 100;
  /** @type {(d: string, dashes: string) => Element} */
  const stroke = (d, dashes) => svg("path.series", { d, style: seatColour(seat), "stroke-dasharray": dashes });
  /** @type {(words: string, dashes: string) => Element} */
  const key = (words, dashes) => h("li", svg("svg", { viewBox: "0 0 26 8", "aria-hidden": true }, stroke("M1 4h24", dashes)), words);
  const played = turns.filter((turn) => turn.played);
  const shown = turns.find(({ round }) => round === playback.round.round);
  return [
    svg(
      "svg.chart.chances",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t.chart },
      shown && svg("rect.shown", { x: x(shown.round - 1), y: TOP, width: x(1) - x(0), height: HEIGHT - TOP - BOTTOM }),
      [0, 25, 50, 75, 100].map((percent) => [
        svg("path.level", { d: `M${LEFT} ${y(percent)}H${WIDTH - RIGHT}` }),
        svg("text", { x: LEFT - 6, y: y(percent) + 3.5, "text-anchor": "end" }, t.percent(percent)),
      ]),
      stroke(played.map(({ round, start, choice }) => `M${x(round - 1)} ${y(start)}L${x(round - 0.5)} ${y(start + choice)}`).join(""), "none"),
      stroke(
        played.map(({ round, start, choice, dice }) => `M${x(round - 0.5)} ${y(start + choice)}L${x(round)} ${y(start + choice + dice)}`).join(""),
        DICE_DASHES,
      ),
      turns.map(({ round, seq, start }) => [
        svg("circle.point", { cx: x(round - 1), cy: y(start), r: 3.5, style: seatColour(seat) }),
        svg("text", { x: x(round - 0.5), y: HEIGHT - 4, "text-anchor": "middle" }, round),
        svg("rect.column", { x: x(round - 1), width: x(1) - x(0), height: HEIGHT, onclick: () => playback.goTo(seq) }),
      ]),
    ),
    h("ul.legend.strokes", key(t.choice, "none"), key(t.dice, DICE_DASHES)),
  ];
}

/** @param {Totals} totals */
function causes(totals) {
  const shown = CAUSES.filter((cause) => cause !== "absence" || totals.absence);
  return h(
    "dl.causes",
    shown.map((cause) => h("div", h("dt", t.causes[cause]), h("dd.numeric", signed(toTenths(inPercent(totals[cause])))))),
  );
}

/**
 * @param {any} playback
 * @param {Turn[]} turns
 * @param {number | undefined} result
 */
function table(playback, turns, result) {
  /** @param {Turn} turn */
  const row = ({ round, seq, start, choice, dice, played }) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("button.jump", { onclick: jump(playback, seq) }, roundName(playback, round))),
      [t.percent(Math.round(start)), ...[choice, dice].map((change) => (played ? signed(toTenths(change)) : "–"))].map((cell) => h("td.numeric", cell)),
    );
  const heads = [t.atStart, t.choice, t.dice].map((words) => h("th.numeric", { scope: "col" }, words));
  const last = result !== undefined && h("tr", h("th", { scope: "row" }, t.result), h("td.numeric", t.percent(inPercent(result))), h("td", { colspan: 2 }));
  return h("table", h("caption", t.byTurn), h("thead", h("tr", h("td"), heads)), h("tbody", turns.map(row), last));
}

/**
 * @param {any} playback
 * @param {Choice[]} choices
 */
function costliest(playback, choices) {
  if (!choices.length) return h("p.muted", t.nothingCost);
  /** @param {Choice} choice */
  const item = ({ round, seat, seq, text }) =>
    h(
      "li",
      { key: seq, style: seatColour(seat) },
      h("button", { onclick: jump(playback, seq) }, h("strong", `${roundName(playback, round)} · `, seatName(playback.match.seats[seat])), " ", text),
    );
  return [h("ol.story.costly", choices.map(item)), h("small.hint", t.mixIs)];
}
