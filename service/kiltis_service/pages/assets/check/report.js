// A verdict in a few plain words.

/** @import { Open } from "./strings.js" */
/** @import { Verdict } from "./verify.js" */

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { faults, filled, held, open, t } from "./strings.js";
import { workingOf } from "./working.js";

/** @typedef {"passed" | "partly" | "failed" | "pending"} Outcome */

const ICONS = { passed: "check", partly: "warning", failed: "warning", pending: "clock" };
/** Each may be innocent, and each is how some cheating would look. @type {Open[]} */
const DOUBTS = ["otherGame", "newKey", "seatRetaken", "movesElsewhere", "movesUnproven"];

/** @type {(verdict: Verdict) => Exclude<Outcome, "pending">} */
export function outcomeOf({ findings }) {
  if (findings.fault) return "failed";
  // An operator could keep the commitment, and call the match practice to choose its dice.
  if (findings.open.has("practice") && findings.held.has("commitmentGiven")) return "partly";
  return DOUBTS.some((code) => findings.open.has(code)) ? "partly" : "passed";
}

/** @type {(outcome: Outcome, title: string, ...content: unknown[]) => Node} */
export function checkPanel(outcome, title, ...content) {
  return h("section.panel.record-check", { key: "check", "data-outcome": outcome, "aria-label": t.check }, h("h2", icon(ICONS[outcome]), title), content);
}

/**
 * `offers` is what the page adds: under a failure's cause, or else at the foot.
 * @type {(verdict: Verdict, redraw: () => void, offers?: unknown) => Node}
 */
export function report(verdict, redraw, offers) {
  const [outcome, { findings }] = [outcomeOf(verdict), verdict];
  if (findings.fault) {
    const cause = h("p.cause", { role: "alert" }, h("strong", filled(t.atEvent, findings.fault.seq)), " ", faults[findings.fault.code]);
    return checkPanel(outcome, t.failed, cause, h("p", t.keepPapers), offers, workingOf(verdict, redraw));
  }
  const notChecked = [h("h3", t.notChecked), h("ul.left-open", lines(open, findings.open, findings.lastUnproven))];
  return checkPanel(outcome, t[outcome], h("ul.holding", lines(held, findings.held)), notChecked, workingOf(verdict, redraw), offers);
}

/** In the order of the words. @type {(words: Record<string, string>, found: Map<string, number>, seq?: number | null) => unknown[]} */
function lines(words, found, seq) {
  return Object.entries(words).map(([code, text]) => found.has(code) && h("li", { key: code }, filled(text, found.get(code), seq)));
}

/** To the same check as one file, which needs no server. */
export function saveCheckLink() {
  return h("a.save-check", { href: "/check", download: "kiltis-check.html" }, icon("download"), t.saveCheck);
}
