// The news of a tournament's paper results, and of what its host has taken back.

/** @import { Card } from "./cards.js" */
/** @import { Item } from "./inbox.js" */
/** @import { Table } from "../tournament/results.js" */

import { get } from "../shared/api.js";
import { nameTag } from "../shared/controls.js";
import { isStale } from "./inbox.js";
import { t } from "./strings.js";

/** @param {Item} item */
export async function undoneCard(item) {
  const { round = 0 } = item;
  const view = await ownView(item.subject);
  return view.round < round && view.status !== "finished" ? entrantsCard(item, view, t.undone, t.undoneHint) : null;
}

/** @param {Item} item */
export async function reopenedCard(item) {
  const view = await ownView(item.tournament);
  return view.status === "finished" ? null : entrantsCard(item, view, t.reopened);
}

/**
 * @param {Item} item
 * @param {any} view
 * @param {string} title
 * @param {string} [hint]
 * @returns {Card | null}
 */
function entrantsCard(item, { id, name, you }, title, hint) {
  if (!you.entrant || isStale(item)) return null;
  const ways = [{ label: t.see, href: `/tournaments/${id}${you.role ? "#round" : "#you"}` }];
  return { title, detail: () => [nameTag(name), hint && ` · ${hint}`], ways, toldAt: [], waits: false };
}

/**
 * For those at the table, and after a rejection for the officials too.
 * @param {Item} item
 * @returns {Promise<Card | null>}
 */
export async function resultCard(item) {
  const { tournament, round = 0, table = 0 } = item;
  const view = await ownView(tournament);
  const page = `/tournaments/${tournament}`;
  const href = page + (view.you.role ? "#round" : "#you");
  const detail = () => [nameTag(view.name), " · ", t.fixture({ round, table })];
  const card = (/** @type {string} */ title, /** @type {string} */ label, waits = false) => ({
    title,
    detail,
    ways: [{ label, href }],
    toldAt: [page, href],
    waits,
  });
  const own = tableIn(view, item);
  if (isStale(item)) return null;
  if (!own) return item.kind === "rejected" && view.you.role && tableIn(await get(`/v1${page}`), item)?.flagged ? card(t.rejected, t.toDesk) : null;

  const { proposal } = own;
  if (proposal?.status === "open") return proposal.by === view.you.entrant ? null : card(t.proposed, t.check, true);
  if (proposal?.status === "rejected") return proposal.rejected_by.includes(view.you.entrant) ? null : card(t.ownRejected, t.see);
  const overtaken = Date.parse(view.rounds[view.round - 1].started_at) > Date.parse(item.at ?? "");
  if (own.status === "playing" || overtaken || proposal?.confirmed_by === view.you.entrant) return null;
  return card(proposal ? t.confirmed : own.result ? t.entered : t.voided, t.check);
}

/** @param {string | undefined} tournament */
function ownView(tournament) {
  return get(`/v1/tournaments/${tournament}`, { show: "mine" });
}

/**
 * @param {{ rounds: { status: string, tables: Table[] }[] }} view
 * @param {Item} item
 */
function tableIn({ rounds }, { round = 0, table }) {
  const shown = rounds[round - 1];
  return shown?.status === "paired" ? undefined : shown?.tables.find((each) => each.table === table);
}
