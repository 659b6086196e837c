// The tables that the room is waiting for, and how long each has for its move.

import { countdown } from "../shared/clock.js";
import { h } from "../shared/dom.js";
import { tableLabel } from "./labels.js";
import { t } from "./strings.js";

/** @typedef {{ table: number, deadline?: string | null, paused?: boolean, damaged?: boolean }} Wait */

// Either takes about two lines from the seating.
const MOST_ON_PAPER = 50;
const MOST_ONLINE = 20;

/**
 * @param {{ round: number, mode: string, tables: { table: number, status: string }[] }} round
 * @param {(round: number, table: number) => Wait | undefined} waitAt
 */
export function stillPlaying(round, waitAt) {
  /** @type {Wait[]} */
  const waits = round.tables.filter(({ status }) => status === "playing").map(({ table }) => waitAt(round.round, table) ?? { table });
  const [playing, damaged] = [waits.filter((wait) => !wait.damaged), waits.filter((wait) => wait.damaged)];
  return [playing.length > 0 && playingLine(playing, round.mode), damaged.length > 0 && damagedLine(damaged)];
}

/** @param {Wait[]} damaged */
function damagedLine(damaged) {
  const all = damaged.length <= MOST_ONLINE;
  return h("div.wall-playing", { key: "damaged" }, h("span.wall-note", all ? t.damaged : t.tablesDamaged(damaged.length)), all && damaged.map(chip));
}

/**
 * @param {Wait[]} playing
 * @param {string} mode
 */
function playingLine(playing, mode) {
  const all = playing.length <= (mode === "online" ? MOST_ONLINE : MOST_ON_PAPER);
  const shown = all ? playing : shortestOfTime(playing);
  const title = all ? t.stillPlaying : [t.tablesPlaying(playing.length), shown.length > 0 && ` ${t.leastTime}`];
  return h("div.wall-playing", { key: "playing", class: mode }, h("span.wall-note", title), shown.map(chip));
}

/** @param {Wait[]} playing */
function shortestOfTime(playing) {
  const due = (/** @type {Wait} */ { deadline }) => Date.parse(deadline ?? "");
  const soonest = playing.filter(({ deadline }) => deadline).sort((a, b) => due(a) - due(b));
  return soonest.slice(0, MOST_ONLINE / 2).sort((a, b) => a.table - b.table);
}

/** @param {Wait} wait */
function chip({ table, deadline, paused }) {
  return h("span.wall-table", { key: table }, tableLabel(table), deadline ? countdown(deadline) : paused && h("small", t.paused));
}
