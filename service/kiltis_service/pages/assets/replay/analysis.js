// "Was it luck?": the analysis of the match on the page, fetched once it has ended.

/** @import { SeatLuck } from "./luck.js" */
/** @import { Choice, Round, Totals } from "./swings.js" */

import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { language } from "../shared/language.js";
import { isDamage, untilRepaired } from "../shared/repair.js";
import { failure, loading } from "../shared/states.js";
import { t } from "./analysis-strings.js";
import { luckList } from "./luck.js";
import { swingPanels } from "./swings.js";

/**
 * @typedef {object} Analysis
 * @property {string[]} notes
 * @property {(SeatLuck & { swings: Totals | null })[]} seats
 * @property {Round[]} rounds
 * @property {number[] | null} final_chances
 * @property {Choice[]} costliest
 */

/** The panel's id, and so the fragment of a link to it. */
export const ANALYSIS = "analysis";

export class MatchAnalysis {
  /** @type {Analysis | null} */
  #analysis = null;
  /** @type {unknown} */
  #error = null;
  #asked = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {any} playback Of a match that has ended. */
  panels(playback) {
    const { match } = playback;
    if (!match.state) return null;
    if (!this.#asked) this.#fetch(match.id);
    const analysis = this.#analysis;
    const told = analysis && [
      match.verdict !== "stands" && h("p.notice", t.asPlayed),
      luckList(match, analysis.seats),
      analysis.notes.map((note) => h("small.hint", note)),
    ];
    return [
      h("section.panel.analysis", { key: ANALYSIS, id: ANALYSIS, tabindex: -1, "aria-label": t.title }, h("h2", t.title), told ?? this.#waiting()),
      analysis && swingPanels(playback, analysis),
    ];
  }

  #waiting() {
    if (!this.#error) return loading();
    return failure(this.#error, this.#retry);
  }

  #retry = () => {
    [this.#asked, this.#error] = [false, null];
    this.#redraw();
  };

  /** @param {string} id */
  async #fetch(id) {
    this.#asked = true;
    try {
      this.#analysis = await get(`/v1/matches/${id}/analysis`, { lang: language });
    } catch (/** @type {any} */ error) {
      this.#error = error;
      if (isDamage(error)) untilRepaired(error).then(this.#retry);
    }
    this.#redraw();
    // Until now the page may have been too short to bring the panel to the top.
    if (document.activeElement?.id === ANALYSIS) showAnalysis();
  }
}

export function showAnalysis() {
  const panel = document.getElementById(ANALYSIS);
  panel?.focus({ preventScroll: true });
  panel?.scrollIntoView();
}
