// The rows of a sign-up sheet, each for the host to take or drop.

/** @import { Remark } from "../shared/remarks.js" */

import { checkbox, nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { strings } from "../shared/language.js";
import { remarkList, remarkText } from "../shared/remarks.js";
import { entrantWording } from "./entrant-remarks.js";

/** @typedef {{ row: number, name: string, taken: boolean, warning_details: Remark[] }} Row */

const t = strings({
  ticked: {
    en: (/** @type {string} */ count, /** @type {string} */ all) => `${count} of ${all} ticked. Only the ticked are entered.`,
    fi: (/** @type {string} */ count, /** @type {string} */ all) => `Valittuna ${count}/${all}. Vain valitut lisätään.`,
  },
  names: { en: "The names in the file", fi: "Tiedoston nimet" },
  all: { en: "Everyone", fi: "Kaikki" },
  leaveOut: { en: "Go on without these rows", fi: "Jatka ilman näitä rivejä" },
});

const ROW_FAULTS = ["name_not_one_line", "name_is_error", "name_too_long", "address_refused"];
const ALREADY_ENTERED = ["name_entered", "name_entered_as"];

/** What the host has decided of one file's rows, over what the service would do. */
export class RowChoices {
  /** @type {Map<number, boolean>} */
  #ticks = new Map();
  /** @type {number[]} */
  #faulty = [];

  /** @param {Row[]} rows */
  taken(rows) {
    return rows.filter((row) => this.#takes(row));
  }

  /**
   * `take` and `drop` for the request.
   * @param {Row[]} rows Those of the last dry run, or none for the next.
   */
  query(rows = []) {
    const changed = rows.filter((row) => this.#takes(row) !== row.taken);
    const numbers = (/** @type {boolean} */ wasTaken) => changed.filter(({ taken }) => taken === wasTaken).map(({ row }) => row);
    return { take: spans(numbers(false)), drop: spans([...numbers(true), ...this.#faulty]) };
  }

  /**
   * A way past a refusal that is only for some rows' names.
   * @param {Remark[]} faults
   * @param {() => void} tryAgain
   */
  wayPast(faults, tryAgain) {
    const rows = faults.flatMap(({ code, row }) => (row && ROW_FAULTS.includes(code) ? [row] : []));
    const onclick = () => {
      this.#faulty.push(...rows);
      tryAgain();
    };
    return rows.length > 0 && h("button.button", { key: "way past", type: "button", onclick }, t.leaveOut);
  }

  /**
   * For a status region: the count, and the warnings that belong to no name.
   * @param {Row[]} rows
   * @param {Remark[]} warnings
   */
  summary(rows, warnings) {
    const named = new Set(rows.map(({ row }) => row));
    const general = warnings.filter(({ row, code }) => !named.has(row ?? 0) && code !== "more_remarks");
    return [general.length > 0 && remarkList(general, entrantWording), h("p", t.ticked(number(this.taken(rows).length), number(rows.length)))];
  }

  /**
   * @param {Row[]} rows
   * @param {() => void} redraw
   */
  list(rows, redraw) {
    const ticking = (/** @type {Row[]} */ these) => ({
      checked: these.every((row) => this.#takes(row)),
      onchange: (/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget: { checked } }) => {
        for (const { row } of these) this.#ticks.set(row, checked);
        redraw();
      },
    });
    const item = (/** @type {Row} */ row) => {
      const notes = row.warning_details.map((warning) => h("small", remarkText(warning, entrantWording)));
      return h("li", { key: row.row, class: urgency(row) > 0 && "doubtful" }, checkbox([nameTag(row.name), notes], ticking([row])));
    };
    const items = [...rows].sort((a, b) => urgency(b) - urgency(a)).map(item);
    return rows.length > 0 && h("div.import-rows", rows.length > 1 && checkbox(t.all, ticking(rows)), h("ul.found", { "aria-label": t.names }, items));
  }

  /** @param {Row} row */
  #takes({ row, taken }) {
    return this.#ticks.get(row) ?? taken;
  }
}

/**
 * What needs a look comes first. In a file that is imported again, most are entered already, and come last.
 * @param {Row} row
 */
function urgency({ taken, warning_details: warnings }) {
  if (!taken) return warnings.every(({ code }) => ALREADY_ENTERED.includes(code)) ? -1 : 2;
  return warnings.length > 0 ? 1 : 0;
}

/**
 * As in "3,7-9", or null for none.
 * @param {number[]} numbers
 */
function spans(numbers) {
  const all = new Set(numbers);
  const spanFrom = (/** @type {number} */ first) => {
    let last = first;
    while (all.has(last + 1)) last++;
    return last > first ? `${first}-${last}` : first;
  };
  const firsts = [...all].filter((each) => !all.has(each - 1));
  return firsts.map(spanFrom).join(",") || null;
}
