// The score sheet, which this browser keeps. Numbers are kept as typed, so that drawing never rewrites a field under the cursor.

import { onChangeInOtherTab, recall, remember } from "../shared/storage.js";

/** @typedef {"fuksimatrikkeli" | "insinooriksi"} Game */
/** @typedef {{ name: string, numbers: Partial<Record<Game, string[]>> }} Player */
/** @typedef {{ game: Game, scoring: string, players: Player[] }} Sheet */

export const MOST_PLAYERS = 30;
const STORED = "score-sheet";

/** @returns {Player} */
export function newPlayer() {
  return { name: "", numbers: {} };
}

/** @returns {Sheet} */
export function currentSheet() {
  return { game: "fuksimatrikkeli", scoring: "formula", players: [newPlayer(), newPlayer()], ...recall(STORED) };
}

/** @param {Partial<Sheet>} changes */
export function changeSheet(changes) {
  remember(STORED, { ...currentSheet(), ...changes });
}

/** @param {() => void} listener */
export function onSheetChangedElsewhere(listener) {
  onChangeInOtherTab(STORED, listener);
}

/** @param {Sheet} sheet @param {Player} player */
export function numbersOf({ game }, player) {
  return player.numbers[game] ?? [];
}

/** @param {Sheet} sheet @param {Player} player @param {string[]} numbers @returns {Player} */
export function withNumbers({ game }, player, numbers) {
  return { ...player, numbers: { ...player.numbers, [game]: numbers } };
}

/** @param {Sheet} sheet @param {Player} player */
export function hasNumbers(sheet, player) {
  return numbersOf(sheet, player).some((typed) => typed.trim());
}

/** A row with neither a name nor a number is nobody. @param {Sheet} sheet @param {Player} player */
export function isPlaying(sheet, player) {
  return Boolean(player.name.trim()) || hasNumbers(sheet, player);
}
