// The operator's disputes. Their feed tells of every one, so these lists are not polled.

import { queueRow } from "../board/disputes.js";
import { onNotices } from "../news/feed.js";
import { getAll } from "../shared/api.js";
import { onWake } from "../shared/connection.js";
import { h } from "../shared/dom.js";
import { empty } from "../shared/states.js";
import { t } from "./strings.js";

/** @type {Promise<any[]> | null} */
let queue = null;
let ruledShown = 5;

onNotices((notices) => {
  if (!notices.length || notices.some(({ type }) => type.startsWith("dispute."))) queue = null;
});
onWake(() => {
  queue = null;
});

export function fetchQueue() {
  queue ??= getAll("/v1/disputes", "disputes").catch((error) => {
    queue = null;
    throw error;
  });
  return queue;
}

/**
 * @param {any[]} disputes Oldest first.
 * @param {() => void} redraw
 */
export function queuePanels(disputes, redraw) {
  const open = disputes.filter(({ status }) => status === "open");
  const ruled = disputes.filter(({ status }) => status !== "open").reverse();
  const showMore = () => {
    ruledShown *= 4;
    redraw();
  };
  const more = ruled.length > ruledShown && h("button.button.quiet.small", { onclick: showMore }, t.older);
  return [
    panel(t.openDisputes, open.length ? list(open) : empty(t.noDisputes, t.noDisputesAdvice)),
    ruled.length > 0 && panel(t.ruledDisputes, [list(ruled.slice(0, ruledShown)), more]),
  ];
}

/** @param {any[]} disputes */
function list(disputes) {
  const rows = disputes.map((dispute) => queueRow(dispute, dispute.round ? `${t.fixture(dispute)} · ${dispute.match}` : dispute.match));
  return h("ul.list", rows);
}

/**
 * @param {string} title
 * @param {...import("../games/interface.js").Content} content
 */
export function panel(title, ...content) {
  return h("section.panel", { key: title, "aria-label": title }, h("h2", title), content);
}
