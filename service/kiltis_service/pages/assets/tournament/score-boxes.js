// The boxes in which a table's result is typed, at the desk and on a player's phone.

/** @import { LiveTournament } from "./live.js" */
/** @import { Entry, Line, Marks } from "./results.js" */
/** @import { Column, Value } from "./slip.js" */

import { hostingOf } from "../games/hosting.js";
import { nameTag, segmented } from "../shared/controls.js";
import { confirmed } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { listed, number } from "../shared/format.js";
import { nameOf } from "./names.js";
import { t } from "./result-strings.js";
import { lineOf, markOf } from "./results.js";
import { asTyped, headings, MARKS, scoreColumns, slipColumns, valueIn, valueInWords } from "./slip.js";
import { t as common } from "./strings.js";

/** @typedef {{ seat: number, column: Column, box: HTMLInputElement, value: Value | null }} Cell */

// A score has no usual size, so it is doubted when it dwarfs the rest of its table.
const [NEVER_ODD, ODD_TIMES] = [99, 5];

export class ScoreBoxes {
  /** @type {HTMLElement} */
  element;

  #live;
  #seated;
  /** @type {Entry | null} */
  #start = null;
  #bySlip = true;
  /** What has been typed, by the name of its box. It outlasts a mark, and a look at the other columns. @type {Map<string, string>} */
  #typed = new Map();
  /** @type {Map<string, string | undefined>} */
  #marks = new Map();
  /** The odd values that need no question, as `keyOf` gives them. @type {Set<string>} */
  #meant = new Set();
  #marksShown = false;

  /**
   * @param {LiveTournament} live
   * @param {string[]} seated
   * @param {Entry | null} start
   * @param {string} draft The name under which a reload finds what was typed.
   */
  constructor(live, seated, start, draft) {
    this.#live = live;
    this.#seated = seated;
    this.element = h("div.stack.tight", { "data-draft": draft });
    this.#take(start);
  }

  /** @param {Entry} entry */
  startFrom(entry) {
    // The draft must see the fields both before and after, to know that they have changed.
    const tellDraft = () => {
      for (const field of this.element.querySelectorAll("input:not([type]), :checked")) field.dispatchEvent(new Event("input", { bubbles: true }));
    };
    tellDraft();
    this.#take(entry);
    for (const box of this.#boxes()) box.value = this.#typed.get(box.name) ?? "";
    tellDraft();
    this.#boxes()[0]?.focus();
  }

  /** @returns {Marks} */
  get marks() {
    const marked = (/** @type {string} */ mark) => this.#seated.filter((entrant) => this.#marks.get(entrant) === mark);
    return { absent: marked("absent"), resigned: marked("resigned") };
  }

  /** The fields of a command, once `check` has passed. */
  get report() {
    /** @type {Line[]} */
    const scores = this.#seated.flatMap((entrant, seat) => {
      const values = Object.fromEntries(filled(this.#cellsOf(seat)).map(({ column, value }) => [column.id, /** @type {Value} */ (value)]));
      if (Object.keys(values).length === 0) return [];
      return [this.#bySlip ? { entrant, slip: values } : { entrant, ...values }];
    });
    return { scores, ...this.marks };
  }

  /**
   * Whether the form may be sent. If not, it points at the fault, or asks about what is odd and submits again on a yes.
   * @param {HTMLFormElement} form
   */
  check(form) {
    const rows = this.#seated.map((_, seat) => this.#cellsOf(seat));
    const fault = rows.map((cells) => this.#faultIn(cells)).find(Boolean);
    if (fault) {
      fault.box.setCustomValidity(fault.words);
      fault.box.reportValidity();
      return false;
    }
    const cells = filled(rows.flat());
    const isNew = (/** @type {Cell} */ { box }) => !this.#meant.has(keyOf(box));
    const odd = cells.filter((cell) => isOdd(cell, cells) && isNew(cell));
    // Lists of one number each are more often totals in the wrong box.
    const other = this.#columns.find(({ way }) => way !== cells[0]?.column.way);
    if (other && cells.some(isNew) && cells.every(({ value }) => Array.isArray(value) && value.length === 1)) {
      this.#doubt(cells, form, t.loneTitle, t.lone(cells[0].column.label, other.label));
      return false;
    }
    const words = odd.map(({ seat, column, value }) => `${this.#nameAt(seat)}: ${column.label} ${valueInWords(value ?? 0)}`);
    if (odd.length > 0) this.#doubt(odd, form, t.oddTitle, t.odd(listed(words)));
    return odd.length === 0;
  }

  /**
   * @param {Cell[]} odd
   * @param {HTMLFormElement} form
   * @param {string} title
   * @param {string} question
   */
  async #doubt(odd, form, title, question) {
    if (!(await confirmed(title, question, t.meant, t.mend))) return odd[0].box.focus();
    for (const { box } of odd) this.#meant.add(keyOf(box));
    form.requestSubmit();
  }

  /** @param {Cell[]} cells One player's. */
  #faultIn(cells) {
    const [first, ...rest] = filled(cells);
    const wrong = filled(cells).find(({ value }) => value === null);
    if (wrong) return { box: wrong.box, words: t.expected[wrong.column.kind](number(wrong.column.least), number(wrong.column.most)) };
    const rival = rest.find(({ column }) => column.way !== first.column.way);
    if (rival) return { box: rival.box, words: t.oneWay(first.column.label, rival.column.label) };
    const missing = cells.find(({ column, box }) => column.way === (first?.column.way ?? 0) && !column.optional && !box.value.trim());
    if (!missing || (!first && this.#marks.get(this.#seated[missing.seat]))) return null;
    if (!first) this.#showMarks();
    return { box: missing.box, words: first ? t.fillIn : t.fillInOrMark };
  }

  #showMarks() {
    this.#marksShown = true;
    this.#draw();
  }

  /** @param {Entry | null} entry */
  #take(entry) {
    const { view } = this.#live;
    this.#start = entry;
    this.#bySlip = Boolean(view.slip) && !lacksSlips(entry);
    this.#typed.clear();
    for (const [seat, entrant] of this.#seated.entries()) {
      const mark = entry ? markOf(entry, entrant) : undefined;
      const given = entry && lineOf(entry, entrant);
      // The service fills in a 0 for somebody who left without a score.
      const line = mark === "absent" || (mark && !given?.slip && !given?.score) ? null : given;
      this.#marks.set(entrant, mark);
      for (const [id, value] of Object.entries(line?.slip ?? {})) this.#typed.set(boxName(true, id, seat), asTyped(value));
      for (const id of /** @type {const} */ (["score", "tie_break"])) this.#typed.set(boxName(false, id, seat), asTyped(line?.[id]));
    }
    this.#meant = new Set([...this.#typed].map(([name, value]) => keyOf({ name, value })));
    this.#draw();
  }

  get #columns() {
    return (this.#bySlip ? slipColumns : scoreColumns)(this.#live.view);
  }

  #boxes() {
    return /** @type {HTMLInputElement[]} */ ([...this.element.querySelectorAll(".score-sheet input")]);
  }

  /**
   * None for the absent.
   * @param {number} seat
   * @returns {Cell[]}
   */
  #cellsOf(seat) {
    return this.#columns.flatMap((column) => {
      const box = this.#boxes().find(({ name }) => name === boxName(this.#bySlip, column.id, seat));
      return box ? [{ seat, column, box, value: valueIn(column, box.value) }] : [];
    });
  }

  /** @param {number} seat */
  #nameAt(seat) {
    return nameOf(this.#live.entrant(this.#seated[seat]));
  }

  #draw() {
    const { view } = this.#live;
    const columns = this.#columns;
    const widths = columns.map(({ kind }) => (kind === "wholes" ? "var(--list-box)" : "var(--box)")).join(" ");
    const firstPresent = this.#seated.findIndex((entrant) => this.#marks.get(entrant) !== "absent");
    const switchTo = (/** @type {string} */ chosen) => {
      this.#bySlip = chosen === "slip";
      this.#draw();
    };
    const ontoggle = (/** @type {{ currentTarget: HTMLDetailsElement }} */ { currentTarget }) => (this.#marksShown = currentTarget.open);
    for (const box of this.#boxes()) box.setCustomValidity("");
    render(
      this.element,
      view.slip && lacksSlips(this.#start) && segmented(t.whatIsTyped, "columns", Object.entries(t.columnSets), this.#bySlip ? "slip" : "scores", switchTo),
      h(
        "div.score-sheet",
        { style: { "--boxes": widths } },
        h("span"),
        headings(columns).map((heading) => h("span.label", { key: heading, "aria-hidden": true }, heading)),
        this.#seated.map((_, seat) => this.#row(seat, seat === firstPresent)),
      ),
      h("small.hint", this.#hint(), hostingOf(view.game).scoringHelp()),
      h(
        "details.marks",
        { open: this.#marksShown, ontoggle },
        h("summary", t.absentOrResigned),
        h(
          "div.stack.tight",
          this.#seated.map((_, seat) => this.#markChoice(seat)),
          h("small.hint", t.marksHint, h("span.with-keys", ` ${t.markKeysHint}`)),
        ),
      ),
    );
  }

  #hint() {
    const columns = this.#columns;
    if (!this.#bySlip) return [this.#live.view.slip && `${t.finalScoreHint} `, t.tieBreakHint(columns[1].label)];
    return [t.slipHint, columns.some(({ kind }) => kind === "wholes") && ` ${t.listHint}`];
  }

  /**
   * @param {number} seat
   * @param {boolean} first
   */
  #row(seat, first) {
    const entrant = this.#seated[seat];
    const mark = this.#marks.get(entrant);
    const person = this.#live.entrant(entrant);
    const remark = mark === "resigned" ? t.marks.resigned : !mark && !this.#start && person?.status === "withdrawn" && common.entrantStatus.withdrawn;
    const name = h("span.sheet-name", { key: entrant }, nameTag(this.#nameAt(seat)), remark && h("small", remark));
    if (mark === "absent") return [name, h("span.absent-line", { key: `${entrant} absent` }, t.marks.absent)];
    return [name, this.#columns.map((column, place) => this.#box(seat, column, first && place === 0))];
  }

  /**
   * @param {number} seat
   * @param {Column} column
   * @param {boolean} autofocus
   */
  #box(seat, column, autofocus) {
    const name = boxName(this.#bySlip, column.id, seat);
    /** @typedef {{ currentTarget: HTMLInputElement }} OnBox */
    const oninput = (/** @type {OnBox} */ { currentTarget }) => {
      this.#typed.set(name, currentTarget.value);
      for (const box of this.#boxes()) box.setCustomValidity("");
    };
    // What is typed replaces what was there. Only in a list does a further click place the caret.
    const onfocus = (/** @type {OnBox} */ { currentTarget }) => {
      delete currentTarget.dataset.clicked;
      currentTarget.select();
    };
    // Left to itself, a press on selected text unselects it, and only after the click.
    const onmousedown = (/** @type {MouseEvent & OnBox} */ event) => {
      const box = event.currentTarget;
      if (column.kind === "wholes" && box.dataset.clicked && box === document.activeElement) return;
      event.preventDefault();
      box.focus();
      box.select();
      box.dataset.clicked = "true";
    };
    return h("input", {
      name,
      value: this.#typed.get(name),
      "aria-label": `${column.label}: ${this.#nameAt(seat)}`,
      autocomplete: "off",
      inputmode: column.kind === "whole" ? "numeric" : "decimal",
      autofocus,
      oninput,
      onfocus,
      onmousedown,
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#markByKey(seat, event),
    });
  }

  /** @param {number} seat */
  #markChoice(seat) {
    const entrant = this.#seated[seat];
    const choose = (/** @type {string} */ mark) => {
      this.#marks.set(entrant, mark || undefined);
      this.#draw();
    };
    const choices = [["", t.played], ...MARKS.map((mark) => [mark, t.marks[mark]])];
    return segmented(nameTag(this.#nameAt(seat)), `mark${seat}`, choices, this.#marks.get(entrant) ?? "", choose);
  }

  /**
   * @param {number} seat
   * @param {KeyboardEvent} event
   */
  #markByKey(seat, event) {
    const mark = MARKS.find((each) => t.marks[each][0] === event.key?.toUpperCase());
    if (!mark || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat) return;
    const value = this.#marks.get(this.#seated[seat]) === mark ? "" : mark;
    // Through the radio button, so that the draft hears of it.
    /** @type {HTMLElement} */ (this.element.querySelector(`[name="mark${seat}"][value="${value}"]`)).click();
    if (value !== "absent") return;
    const next = this.#seated.flatMap((_, each) => (each > seat ? this.#cellsOf(each) : []))[0];
    (next?.box ?? this.#boxes().at(-1))?.focus();
  }
}

/**
 * @param {boolean} bySlip
 * @param {string} id
 * @param {number} seat
 */
function boxName(bySlip, id, seat) {
  return `${bySlip ? "slip." : ""}${id}${seat}`;
}

/** @param {{ name: string, value: string }} box */
function keyOf({ name, value }) {
  return `${name}=${value}`;
}

/** @param {Cell[]} cells */
function filled(cells) {
  return cells.filter(({ box }) => box.value.trim());
}

/** @param {Entry | null} entry */
function lacksSlips(entry) {
  return entry?.lines.some(({ entrant, slip }) => !slip && !markOf(entry, entrant)) ?? false;
}

/**
 * @param {Cell} cell
 * @param {Cell[]} all
 */
function isOdd(cell, all) {
  const size = (/** @type {Cell} */ { value }) => Math.max(0, ...[value ?? 0].flat().map(Math.abs));
  const others = all.filter((each) => each !== cell && each.column.id === cell.column.id);
  return size(cell) > (cell.column.usualMost ?? Math.max(NEVER_ODD, ...others.map((each) => ODD_TIMES * size(each))));
}
