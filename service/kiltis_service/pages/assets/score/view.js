// Drawing the score sheet.

/** @import { Scorer } from "./scorer.js" */
/** @import { Game, Player, Sheet } from "./sheet.js" */

import { FORMULAS } from "../games/fuksimatrikkeli/strings.js";
import { nameTag, seatColour, segmented } from "../shared/controls.js";
import { confirmed } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { GAME_NAMES, number } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { action } from "../shared/notices.js";
import { boxesOf, SHEET_GAMES } from "./games.js";
import { currentSheet, hasNumbers, isPlaying, MOST_PLAYERS, newPlayer, numbersOf, withNumbers } from "./sheet.js";
import { t } from "./strings.js";

/** @typedef {ReturnType<Scorer["standing"]>} Standing */
/** @typedef {(changes: Partial<Sheet>) => void} Change */
/** @typedef {{ currentTarget: HTMLInputElement }} Typing */

/** @param {Sheet} sheet @param {Standing} standing @param {boolean} reachable @param {Change} change */
export function page(sheet, standing, reachable, change) {
  const games = SHEET_GAMES.map((game) => [game, GAME_NAMES[game]]);
  const methods = Object.entries(FORMULAS);
  return [
    h("h1", { "data-focus-home": true }, t.title),
    segmented(t.game, "game", games, sheet.game, (/** @type {Game} */ game) => change({ game })),
    h("p.muted", t.leads[sheet.game]),
    h("div.cloth.tally", { role: "status" }, tally(sheet, standing, reachable)),
    h(
      "ol.players",
      { class: sheet.game, onkeydown: nextOnEnter },
      standing.lines.map((line, place) => playerRow(sheet, place, line, change)),
    ),
    sheetButtons(sheet, change),
    h(
      "section.panel",
      sheet.game === "fuksimatrikkeli" && [
        segmented(t.method, "scoring", methods, sheet.scoring, (/** @type {string} */ scoring) => change({ scoring })),
        h("p.muted", t.methods[sheet.scoring]),
      ],
      h("a", { href: `/rules/${sheet.game}` }, t.rules),
    ),
  ];
}

/** @param {Sheet} sheet @param {number} place */
function nameOf({ players }, place) {
  return players[place].name.trim() || t.player(place + 1);
}

/** Nobody has won until everybody has been counted. @param {Sheet} sheet @param {Standing} standing @param {boolean} reachable */
function tally(sheet, { lines, waiting, problem }, reachable) {
  if (problem) return h("p", problem);
  if (waiting) return h("p", reachable ? t.counting : t.waitingForNetwork);
  const best = lines.flatMap(({ rank, score }, place) => (rank === 1 ? { place, score } : []));
  if (best.length === 0) return h("p", t.nothingYet);
  const whole = lines.every(({ counted }, place) => counted || !isPlaying(sheet, sheet.players[place]));
  const over = whole && lines.filter(({ counted }) => counted).length > 1;
  const names = best.map(({ place }, at) => [at > 0 && ", ", nameTag(nameOf(sheet, place))]);
  return [h("p", h("small", over ? t.winners(best.length) : t.leading), h("span.leaders", names)), h("strong", number(best[0].score))];
}

/** @param {Sheet} sheet @param {number} place @param {Standing["lines"][number]} line @param {Change} change */
function playerRow(sheet, place, { counted, score, rank }, change) {
  const player = sheet.players[place];
  const name = nameOf(sheet, place);
  const boxes = boxesOf(sheet, player);
  const wrong = boxes.find((box) => box.wrong);
  const put = (/** @type {Player} */ changed) => change({ players: sheet.players.map((each) => (each === player ? changed : each)) });
  const remove = action(async () => {
    if (isPlaying(sheet, player) && !(await confirmed(t.removeTitle, [nameTag(name), t.removeHint], t.remove))) return;
    change({ players: currentSheet().players.filter((_, at) => at !== place) });
  });
  const box = (/** @type {(typeof boxes)[number]} */ { label, typed, wrong: invalid }, /** @type {number} */ at) => {
    const oninput = (/** @type {Typing} */ { currentTarget }) => {
      const numbers = Array.from(numbersOf(sheet, player));
      numbers[at] = currentTarget.value;
      put(
        withNumbers(
          sheet,
          player,
          Array.from(numbers, (each) => each ?? ""),
        ),
      );
    };
    const props = { inputmode: "numeric", enterkeyhint: "next", autocomplete: "off", maxlength: 6, "aria-label": `${label}: ${name}`, "aria-invalid": invalid };
    return h("label", h("small", label), h("input", { ...props, value: typed, oninput, onfocus: selectAll }));
  };
  return h(
    "li.panel",
    { key: place, style: seatColour(place) },
    h(
      "div.player-head",
      h("input", {
        value: player.name,
        placeholder: t.player(place + 1),
        "aria-label": t.nameOfPlayer(place + 1),
        maxlength: 40,
        autocomplete: "off",
        autocapitalize: "words",
        enterkeyhint: "next",
        oninput: (/** @type {Typing} */ { currentTarget }) => put({ ...player, name: currentTarget.value }),
      }),
      h("p.player-result", h("strong", score === undefined ? (counted ? "…" : "–") : number(score)), h("small", rank && t.place(rank))),
      // A double tap's second half would land on the next player's button.
      sheet.players.length > 1 &&
        h(
          "button.button.quiet.square",
          { "aria-label": `${t.remove}: ${name}`, onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || remove(event) },
          icon("close"),
        ),
    ),
    h("div.boxes", boxes.map(box)),
    h("div", { role: "alert" }, wrong && h("p.notice.bad", t.wholeNumber(wrong.label, number(wrong.most)))),
  );
}

/** @param {Sheet} sheet @param {Change} change */
function sheetButtons(sheet, change) {
  const add = () => {
    change({ players: [...sheet.players, newPlayer()] });
    /** @type {HTMLElement} */ (document.querySelector(".players > :last-child input")).focus();
  };
  const renew = action(async () => {
    if (!(await confirmed(t.newSheetTitle, t.newSheetHint, t.clearNumbers))) return;
    change({ players: currentSheet().players.map((player) => withNumbers(sheet, player, [])) });
    scrollTo({ top: 0 });
  });
  return h(
    "div.row.between",
    h("button.button", { disabled: sheet.players.length >= MOST_PLAYERS, onclick: add }, icon("plus"), t.addPlayer),
    h("button.button", { disabled: !sheet.players.some((player) => hasNumbers(sheet, player)), onclick: renew }, t.newSheet),
  );
}

/** A number is mended by typing over it. @param {Typing} event */
function selectAll({ currentTarget }) {
  currentTarget.select();
}

/** Enter goes to the next box, and from an empty one on to the next player. @param {KeyboardEvent & { currentTarget: Element }} event */
function nextOnEnter({ key, target, currentTarget }) {
  if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
  const inputs = [...currentTarget.querySelectorAll("input")];
  const later = inputs.slice(inputs.indexOf(target) + 1);
  const done = target.closest(".boxes") && !target.value;
  const next = later.find((input) => !(done && input.closest("li") === target.closest("li")) && (input.closest(".boxes") || !input.value));
  if (next) next.focus();
  else target.blur();
}
