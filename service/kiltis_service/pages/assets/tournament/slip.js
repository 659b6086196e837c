// What a paper table writes down for each player. The printed slip, the desk and the phone all take their columns from here.
// The tournament says what they are, and the service does the scoring.

import { hostingOf } from "../games/hosting.js";
import { number } from "../shared/format.js";
import { language } from "../shared/language.js";
import { t } from "./result-strings.js";

/**
 * @typedef {object} Column
 * @property {string} id
 * @property {"whole" | "number" | "wholes"} kind
 * @property {string} label
 * @property {number} least
 * @property {number} most
 * @property {number | null} usualMost
 * @property {number} way A player's line fills the columns of one way.
 * @property {boolean} [optional]
 */

/**
 * @typedef {{ id: string, kind: Column["kind"], label: Record<string, string>, least: number, most: number, usual_most: number | null }} Field
 * @typedef {{ game: string, slip: { ways: Field[][] } | null }} Scored A tournament.
 * @typedef {number | number[]} Value
 */

export const MARKS = /** @type {const} */ (["resigned", "absent"]);

const MOST_SCORE = 1_000_000;
const SHAPES = { whole: /^-?\d+$/, number: /^-?\d+([.,]\d+)?$/, wholes: /^\d[\d\s.,;+]*$/ };

/**
 * @param {Scored} tournament
 * @returns {Column[]}
 */
export function slipColumns(tournament) {
  if (!tournament.slip) return scoreColumns(tournament);
  return tournament.slip.ways.flatMap((fields, way) =>
    fields.map(({ id, kind, label, least, most, usual_most: usualMost }) => ({ id, kind, label: label[language] ?? label.en, least, most, usualMost, way })),
  );
}

/**
 * For a game that has no slip, and for a result that came without one, as an online table's does.
 * @param {Scored} tournament
 * @returns {Column[]}
 */
export function scoreColumns({ game, slip }) {
  const limits = { least: -MOST_SCORE, most: MOST_SCORE, usualMost: null, way: 0 };
  return [
    { id: "score", kind: "number", label: slip ? t.finalScore : t.score, ...limits },
    { id: "tie_break", kind: "whole", label: hostingOf(game).tieBreak ?? t.tieBreak, optional: true, ...limits },
  ];
}

/** @param {Column[]} columns */
export function headings(columns) {
  return columns.map(({ label, way }, place) => (place > 0 && way !== columns[place - 1].way ? t.or(label) : label));
}

/**
 * Null if the text is no value of the column. A phone's number pad has no space bar, so a list takes any separator.
 * @param {Column} column
 * @param {string} typed
 * @returns {Value | null}
 */
export function valueIn({ kind, least, most }, typed) {
  const text = typed.trim().replace("−", "-");
  if (!SHAPES[kind].test(text)) return null;
  const value = kind === "wholes" ? (text.match(/\d+/g) ?? []).map(Number).filter((each) => each > 0) : Number(text.replace(",", "."));
  return [value].flat().every((each) => least <= each && each <= most) ? value : null;
}

/**
 * As `valueIn` reads it back.
 * @param {Value | null | undefined} value
 */
export function asTyped(value) {
  return Array.isArray(value) ? value.join(" ") || "0" : String(value ?? "");
}

/**
 * Such as "Credits 16, Motivation 5".
 * @param {Scored} tournament
 * @param {Record<string, Value>} slip
 */
export function slipInWords(tournament, slip) {
  const written = slipColumns(tournament).filter(({ id }) => (slip[id] ?? null) !== null);
  return written.map(({ id, label }) => `${label}\u00a0${valueInWords(slip[id])}`).join(", ");
}

/** @param {Value} value */
export function valueInWords(value) {
  return Array.isArray(value) ? value.join(" + ") || "0" : number(value);
}
