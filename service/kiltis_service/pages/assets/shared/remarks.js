// The faults and warnings of an uploaded file, put into the reader's language from their codes.

/** @import { Content } from "../games/interface.js" */

import { h } from "./dom.js";
import { number } from "./format.js";
import { strings } from "./language.js";
import { sheetSentences } from "./sheet-remarks.js";

/**
 * @typedef {string | number} Value
 * @typedef {{ code: string, params: Record<string, Value | Value[]>, text: string, row?: number, path?: string, entry?: string }} Remark
 *
 * @typedef {object} Wording What one kind of file adds to that of any spreadsheet.
 * @property {Record<string, string>} sentences By code. `{x}` is a parameter, and `{x|quoted}` one that is the file's own text.
 * @property {Record<string, (word: string, remark: Remark) => string>} styles Each translates the API's words for `{x|style}`. Sheets use `term`.
 */

const t = strings({
  row: { en: "Row", fi: "Rivi" },
  opening: { en: "“", fi: "”" },
  nothing: { en: "nothing", fi: "tyhjä" },
});

/**
 * @param {Remark[]} remarks
 * @param {Wording} wording
 * @param {"bad"} [tone]
 */
export function remarkList(remarks, wording, tone) {
  const items = remarks.map((remark) => h("li", remarkText(remark, wording)));
  return h("ul.notice.remarks", { class: tone, tabindex: 0 }, items);
}

/** @type {(remark: Remark, wording: Wording) => Content} */
export function remarkText(remark, wording) {
  return [place(remark), sentence(remark, wording)];
}

/** @param {Remark} remark */
function place({ row, path, entry }) {
  const where = row ? `${t.row} ${row}` : path;
  return where && h("strong", where, entry && ` (${entry})`, ": ");
}

/** @type {(remark: Remark, wording: Wording) => Content} */
function sentence(remark, { sentences, styles }) {
  const template = sentences[remark.code] ?? sheetSentences[remark.code];
  // A page that was open during an upgrade can meet a newer code.
  if (!template) return h("span", { lang: "en" }, remark.text);
  /** @type {(value: Value, style?: string) => Content} */
  const shown = (value, style) => {
    if (typeof value === "number") return number(value);
    if (style === "quoted") return [t.opening, h("bdi", value), "”"];
    return style ? styles[style](value, remark) : value;
  };
  return template.split(/\{(.+?)\}/).map((/** @type {string} */ part, /** @type {number} */ index) => {
    if (index % 2 === 0) return part;
    const [name, style] = part.split("|");
    const values = [remark.params[name]].flat();
    return values.length > 0 ? values.map((value, at) => [at > 0 && ", ", shown(value, style)]) : t.nothing;
  });
}
