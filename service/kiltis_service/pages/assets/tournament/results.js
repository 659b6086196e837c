// A table's result in one shape, whether it is saved, proposed by a player or yet to be sent, and the way to show it.

/** @import { LiveTournament } from "./live.js" */
/** @import { Value } from "./slip.js" */

import { nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { nameOf } from "./names.js";
import { t } from "./result-strings.js";
import { MARKS, slipInWords } from "./slip.js";
import { t as common } from "./strings.js";

/**
 * @typedef {{ entrant: string, slip?: Record<string, Value> | null, score?: number, tie_break?: number | null, rank?: number }} Line
 * @typedef {{ absent: string[], resigned: string[] }} Marks
 * @typedef {Marks & { lines: Line[], void: boolean }} Entry Only what the service has seen has ranks, and scores beside its slips.
 * @typedef {Marks & { id: number, by: string, status: string, confirmed_by: string | null, rejected_by: string[], result: Line[] | null }} Proposal
 * @typedef {{ round: number, final: boolean, mode: string, status: string, tables: Table[] }} Round
 */

/**
 * @typedef {object} Table
 * @property {number} table
 * @property {string[]} entrants
 * @property {string | null} match
 * @property {string} status
 * @property {number} version
 * @property {Line[] | null} result
 * @property {string[]} absent
 * @property {string[]} resigned
 * @property {Proposal | null} proposal
 * @property {boolean} players_report
 * @property {boolean} no_referee
 * @property {boolean} flagged
 */

/**
 * `report_result`, `propose_result` or `void_table`. An older page stored them with no `if_version`.
 * @typedef {Partial<Marks> & { type: string, round: number, table: number, if_version?: number, scores?: Line[], reason?: string | null }} Report
 */

/**
 * The tables where a player has rejected a result, and an official has yet to settle it.
 * @param {LiveTournament} live
 * @returns {{ round: Round, table: Table }[]}
 */
export function flaggedTables(live) {
  /** @type {Round[]} */
  const rounds = live.view.rounds;
  return rounds.flatMap((round) => round.tables.filter(({ flagged }) => flagged).map((table) => ({ round, table })));
}

/**
 * Undefined once its round has been taken back.
 * @param {{ rounds: Round[] }} view
 * @param {{ round: number, table: number }} place
 */
export function tableAt({ rounds }, place) {
  return rounds.find(({ round, status }) => round === place.round && status !== "paired")?.tables.find(({ table }) => table === place.table);
}

/**
 * @param {Table | Proposal} holder
 * @returns {Entry | null}
 */
export function entryOf({ status, result, absent, resigned }) {
  return result || status === "void" || absent.length > 0 ? { lines: result ?? [], absent, resigned, void: !result } : null;
}

/**
 * @param {Report} report
 * @returns {Entry}
 */
export function entryIn({ scores = [], absent = [], resigned = [] }) {
  return { lines: scores, absent, resigned, void: scores.length + resigned.length === 0 };
}

/**
 * @param {Marks} marks
 * @param {string} entrant
 */
export function markOf(marks, entrant) {
  return MARKS.findLast((mark) => marks[mark]?.includes(entrant));
}

/**
 * Whether both have the same written down for this entrant.
 * @param {Entry} one
 * @param {Entry} other
 * @param {string} entrant
 */
function agreeOn(one, other, entrant) {
  const written = (/** @type {Entry} */ entry) => {
    const [mark, line] = [markOf(entry, entrant), lineOf(entry, entrant)];
    const figures = line?.slip ? Object.entries(line.slip).sort() : [line?.score, line?.tie_break];
    return JSON.stringify([entry.void, mark ?? figures]);
  };
  return written(one) === written(other);
}

/**
 * Whether the table's result is what this report says. A void that names nobody leaves the absent to the service.
 * @param {Table} table
 * @param {Report} report
 */
export function holds(table, report) {
  const [saved, entry] = [entryOf(table), entryIn(report)];
  if (saved?.void !== entry.void) return false;
  return (entry.void && !report.absent) || [...table.entrants, ...peopleIn(entry)].every((entrant) => agreeOn(saved, entry, entrant));
}

/** @param {Entry} entry */
export function peopleIn({ lines, absent, resigned }) {
  return [...new Set([...lines.map(({ entrant }) => entrant), ...resigned, ...absent])];
}

/**
 * @param {Entry} entry
 * @param {string} entrant
 */
export function lineOf({ lines }, entrant) {
  return lines.find((line) => line.entrant === entrant);
}

/**
 * A score with its tie-break, or why there is none.
 * @param {Marks} marks
 * @param {Line} line
 */
export function scoreOf(marks, { entrant, score, tie_break: tieBreak }) {
  const mark = markOf(marks, entrant);
  if (mark) return h("span.seat-score.in-words", t.marks[mark]);
  return (
    score !== undefined && h("span.seat-score", number(score), typeof tieBreak === "number" && h("small", { title: t.tieBreak }, ` (${number(tieBreak)})`))
  );
}

/**
 * Everyone's line, in seat order as on the slip. Those that differ from `rival` are marked.
 * @param {LiveTournament} live
 * @param {string[]} seated
 * @param {Entry} entry
 * @param {Entry | null} rival
 */
export function entryList(live, seated, entry, rival = null) {
  const listed = peopleIn(entry);
  const row = (/** @type {string} */ entrant) => {
    const line = lineOf(entry, entrant) ?? { entrant };
    const differs = rival?.void === false && !entry.void && !agreeOn(entry, rival, entrant);
    return h(
      "li",
      { key: entrant, class: differs && "differs" },
      h("span.grow", nameTag(nameOf(live.entrant(entrant))), line.slip && markOf(entry, entrant) !== "absent" && h("small", slipInWords(live.view, line.slip))),
      differs && h("span.visually-hidden", t.differs),
      scoreOf(entry, line),
    );
  };
  const order = [...new Set([...seated, ...listed])].filter((entrant) => listed.includes(entrant));
  return h("ul.entry", entry.void && h("li", h("strong", common.void)), order.map(row));
}
