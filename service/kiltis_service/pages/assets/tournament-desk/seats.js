// Swapping, moving and seating people by hand, in a preview or a started paper round.

import { nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { strings } from "../shared/language.js";
import { action, Objection } from "../shared/notices.js";
import { alphabetical, nameOf, seatsByName } from "../tournament/names.js";
import { button } from "../tournament/pieces.js";
import { t as common } from "../tournament/strings.js";
import { lookAtLatestRound } from "../tournament/tables.js";
import { onSeatingShown } from "./seating-commands.js";

/** @import { Live, Round, Table } from "./seating-commands.js" */
/** @typedef {{ id: string, name: string | null, status: string }} Entrant */

const NEXT_IN_LINE = 12;

const t = strings({
  changeSeats: { en: "Change seats", fi: "Muuta paikkoja" },
  done: { en: "Done with seats", fi: "Paikat valmiit" },
  choose: { en: "To swap or move somebody, choose their name.", fi: "Vaihda tai siirrä pelaaja valitsemalla hänen nimensä." },
  chosen: {
    en: (/** @type {string} */ name) => `Choose whom ${name} swaps with, or a table to move to.`,
    fi: (/** @type {string} */ name) => `${name} valittu. Valitse, kenen kanssa hän vaihtaa tai mihin pöytään hän siirtyy.`,
  },
  letGo: { en: "Never mind", fi: "Peru valinta" },
  moveHere: { en: "Move here", fi: "Siirrä tähän" },
  noRoom: {
    en: "That table is full, or too few would be left at the other. Swap two players instead.",
    fi: "Pöytä on täynnä, tai toiseen pöytään jäisi liian vähän pelaajia. Vaihda mieluummin kahden pelaajan paikat.",
  },
  lateHint: {
    en: "A latecomer shows here once added or checked in. A table with a result must be voided first.",
    fi: "Myöhästyjä näkyy tässä, kun hänet on lisätty tai merkitty saapuneeksi. Pöytä, jolla on tulos, on ensin mitätöitävä.",
  },
  unseated: { en: "Here, but without a table:", fi: "Paikalla ilman pöytää:" },
  callOut: { en: "Call out these moves", fi: "Kuuluta nämä siirrot" },
});

/**
 * `held` has been chosen, and waits for a place. `opened` makes a started round's names buttons, as a preview's always
 * are. Neither outlasts its `stage`.
 *
 * @type {{ stage: string, opened: boolean, held: string | null }}
 */
const choice = { stage: "", opened: false, held: null };

const isOpen = (/** @type {Table} */ { status }) => status !== "finished";

/**
 * The round whose seats this caller may change now, if any.
 *
 * @param {Live} live
 * @returns {Round | null}
 */
function changeable({ latest, isHost, finished }) {
  const onPaper = latest?.mode === "paper" && latest.tables.some(isOpen);
  return isHost && !finished && (latest?.status === "paired" || onPaper) ? latest : null;
}

/**
 * @param {Live} live
 * @param {{ opened?: boolean, held?: string | null }} change
 */
function set(live, change) {
  Object.assign(choice, change);
  live.redraw();
}

/** @param {Live} live */
export function changeSeatsButton(live) {
  const open = () => {
    choice.opened = true;
    lookAtLatestRound(live);
    // On a phone the tables are a screen away, and the button would only seem to vanish.
    document.querySelector(".seat-prompt")?.scrollIntoView({ block: "center" });
  };
  const round = changeable(live);
  return round && round.status !== "paired" && !choice.opened && button(t.changeSeats, open, { look: "quiet small" });
}

/**
 * What the desk adds to a round's tables. Each gives false where it has nothing to add.
 *
 * @param {Live} live
 */
export function seatTools(live) {
  const round = changeable(live);
  const stage = `${round?.round} ${round?.status}`;
  if (choice.stage !== stage) Object.assign(choice, { stage, opened: false, held: null });
  if (!live.entrant(choice.held)) choice.held = null;
  const { opened, held } = choice;
  const active = opened || round?.status === "paired";
  const send = onSeatingShown(live);
  const seats = new Map(round?.tables.flatMap((table) => table.entrants.map((id) => [id, table])));

  const nameButton = (/** @type {Entrant} */ entrant) => {
    const { id } = entrant;
    const onclick = action(async () => {
      set(live, { opened: true, held: held ? null : id });
      if (held && held !== id) await send({ type: "swap", entrants: [held, id] });
    });
    return h("button.swap", { key: id, type: "button", "aria-pressed": held === id, onclick }, nameTag(nameOf(entrant)));
  };
  const moveButton = (/** @type {Table} */ { table }) => {
    const move = () => {
      set(live, { held: null });
      return send({ type: "move", entrant: held, table }).catch((error) => Promise.reject(error.code === "cannot_seat" ? new Objection(t.noRoom) : error));
    };
    return button(t.moveHere, move, { look: "small", "aria-label": `${t.moveHere}: ${common.table(table)}` });
  };

  return {
    /** @type {(shown: Round, entrant: Entrant) => unknown} */
    seat: (shown, entrant) => {
      const table = seats.get(entrant.id);
      return shown === round && active && (!table || isOpen(table)) && nameButton(entrant);
    },
    /** @type {(shown: Round, table: Table) => unknown} */
    actions: (shown, table) => shown === round && held !== null && isOpen(table) && !table.entrants.includes(held) && moveButton(table),
    /** @type {(shown: Round) => unknown} */
    above: (shown) => {
      if (shown !== round) return false;
      const late = unseated(live, round);
      return [active && prompt(live, round), late.length > 0 && h("div.row.unseated", { key: "unseated" }, h("strong", t.unseated), late.map(nameButton))];
    },
  };
}

/**
 * @param {Live} live
 * @param {Round} round
 */
function prompt(live, round) {
  const { held } = choice;
  const started = round.status !== "paired";
  const leave = held
    ? button(t.letGo, () => set(live, { held: null }), { look: "small" })
    : started && button(t.done, () => set(live, { opened: false }), { look: "small" });
  return h(
    "div.row.between.seat-prompt",
    { key: "prompt", class: leave ? "notice" : "muted" },
    h("p.grow", { role: "status", "data-focus-home": true }, held ? t.chosen(nameOf(live.entrant(held))) : [t.choose, started && ` ${t.lateHint}`]),
    leave,
  );
}

/**
 * @param {Live} live
 * @param {Round} round
 * @returns {Entrant[]}
 */
function unseated(live, round) {
  const placed = new Set([...round.tables.flatMap(({ entrants }) => entrants), ...round.byes]);
  const isFree = (/** @type {Entrant} */ { id, status }) => status === "active" && !placed.has(id);
  if (!round.final) return alphabetical(live.view.entrants.filter(isFree));
  // Nearly everyone is outside a final, so only the next in line are offered, and only in a finalist's place.
  const ranked = live.standings.standings.map((/** @type {{ entrant: string }} */ line) => live.entrant(line.entrant)).filter(Boolean);
  return choice.held ? ranked.filter(isFree).slice(0, NEXT_IN_LINE) : [];
}

/**
 * Who has a new table since the last change, for the host to read aloud.
 *
 * @param {Live} live
 * @param {Round} round
 */
export function movesToCall(live, round) {
  if (round.status !== "paired" && !choice.opened) return false;
  const moved = new Set(round.moved);
  const seats = seatsByName(round, (/** @type {string} */ id) => live.entrant(id)).filter(({ id }) => moved.has(id));
  const lines = seats.map(({ id, table }) =>
    h("li", { key: id }, nameTag(nameOf(live.entrant(id))), " → ", h("strong.fact", table ? common.table(table) : common.bye)),
  );
  return lines.length > 0 && h("div.notice.moves", { key: "moves", role: "status" }, h("h3", t.callOut), h("ul", lines));
}
