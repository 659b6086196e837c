// Marking a disputed match, and naming a dispute in a referee's queue.

import { nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { dateTime } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { namesAt } from "./seats.js";
import { t } from "./strings.js";

/** @typedef {{ id: string, match: string, status: string, opened_by: string, opened_by_name: string | null, opened_at: string, seats: object[] }} Queued */

/** @type {Record<string, string>} */
const TONES = { open: "gold", adjusted: "good", voided: "bad" };

/** @param {"open" | "ruled" | null} disputed */
export function disputedBadge(disputed) {
  return disputed && h("span.badge.disputed-mark", { class: disputed === "open" && "bad" }, icon("flag"), t.disputed[disputed]);
}

/** @param {{ status: string }} dispute */
export function statusBadge({ status }) {
  return h("span.badge", { class: TONES[status] }, t.statuses[status]);
}

/**
 * @param {Queued} dispute
 * @param {string} where Its table, in words.
 */
export function queueRow(dispute, where) {
  const opener = dispute.opened_by === "operator" ? t.operator : nameTag(dispute.opened_by_name);
  const words = [h("strong", namesAt(dispute)), h("small", `${t.openedBy} `, opener), h("small", dateTime(dispute.opened_at)), h("small", where)];
  const href = `/matches/${dispute.match}/replay#${dispute.id}`;
  return h("li", { key: dispute.id }, h("a.list-link", { href }, h("span.grow", words), statusBadge(dispute), icon("forward")));
}
