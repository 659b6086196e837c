// The service does the sums, so they agree with a match's. An answer is filed under the very numbers that it is for.

/** @import { Player, Sheet } from "./sheet.js" */

import { post } from "../shared/api.js";
import { explain } from "../shared/problems.js";
import { entryOf, optionsOf } from "./games.js";

/** @typedef {{ score: number, rank: number }} Result */

export class Scorer {
  /** By table. @type {Map<string, Result[]>} */
  #results = new Map();
  /** By player: a score still holds when somebody else's numbers change, but a rank does not. @type {Map<string, number>} */
  #scores = new Map();
  #refused = { table: "", why: "" };

  /** Asks until the service answers. @param {Sheet} sheet */
  async count(sheet) {
    const players = counted(sheet);
    const table = keyOf(sheet, players);
    if (players.length === 0 || this.#results.has(table)) return;
    try {
      const body = { players: players.map((player) => entryOf(sheet, player)), ...optionsOf(sheet) };
      /** @type {{ results: Result[] }} */
      const { results } = await post(`/v1/games/${sheet.game}/score-sheet`, body, { token: null, tries: Infinity });
      this.#results.set(table, results);
      for (const [at, player] of players.entries()) this.#scores.set(keyOf(sheet, [player]), results[at].score);
    } catch (error) {
      this.#refused = { table, why: explain(error) };
    }
  }

  /** What is known of the sheet as it stands. `lines` has a line for each of its players. @param {Sheet} sheet */
  standing(sheet) {
    const players = counted(sheet);
    const table = keyOf(sheet, players);
    const results = this.#results.get(table);
    const lines = sheet.players.map((player) => ({
      counted: players.includes(player),
      score: this.#scores.get(keyOf(sheet, [player])),
      rank: results?.[players.indexOf(player)]?.rank,
    }));
    return { lines, waiting: players.length > 0 && !results, problem: !results && this.#refused.table === table ? this.#refused.why : null };
  }
}

/** @param {Sheet} sheet */
function counted(sheet) {
  return sheet.players.filter((player) => entryOf(sheet, player));
}

/** @param {Sheet} sheet @param {Player[]} players */
function keyOf(sheet, players) {
  return JSON.stringify([sheet.game, optionsOf(sheet), players.map((player) => entryOf(sheet, player))]);
}
