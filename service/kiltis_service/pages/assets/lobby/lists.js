// The lobby's lists: one's own matches, the other tables, the leaderboard and the operator's disputes.

import { disputedBadge } from "../board/disputes.js";
import { isFree, isOpen, keptSeat, namesAt } from "../board/seats.js";
import { get } from "../shared/api.js";
import { nameTag, segmented } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { GAME_NAMES, number } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { identity } from "../shared/identity.js";
import { empty } from "../shared/states.js";
import { matchFacts } from "./match-facts.js";
import { fetchQueue, panel, queuePanels } from "./queue.js";
import { t } from "./strings.js";

const MOST = 1000;
const wanted = { game: Object.keys(GAME_NAMES)[0], own: 5, leaders: 10 };

export async function fetchLists() {
  const me = identity();
  const [{ mine, ended, moreOwn }, open, running, leaders, disputes] = await Promise.all([
    me ? fetchOwn() : {},
    get("/v1/matches", { status: "open", limit: 20 }),
    get("/v1/matches", { status: "running", limit: 10 }),
    get(`/v1/games/${wanted.game}/leaderboard`, { limit: wanted.leaders }),
    me?.operator && fetchQueue(),
  ]);
  const own = [...(mine?.matches ?? []).sort((a, b) => Boolean(b.prompt) - Boolean(a.prompt)), ...(ended ?? [])];
  const isOthers = (match) => !own.some(({ id }) => id === match.id) && !mine?.damaged.includes(match.id);
  const others = [...open.matches.filter((match) => match.seats.some(isOpen)), ...running.matches].filter(isOthers).slice(0, 8);
  return { me: mine, own, moreOwn, others, leaders, disputes };
}

async function fetchOwn() {
  const mine = await get("/v1/me");
  // Those that have not ended are in this list too, and take up room.
  const limit = Math.min(MOST, wanted.own + mine.matches.length);
  const [all] = await Promise.all([get("/v1/matches", { person: mine.id, limit }), markDisputed(mine)]);
  const ended = all.matches.filter((match) => match.ended_at && !mine.matches.some(({ id }) => id === match.id));
  return { mine, ended: ended.slice(0, wanted.own), moreOwn: Boolean(all.next) || ended.length > wanted.own };
}

/** Only a list says whether a match is disputed, and /v1/me gives whole matches. */
async function markDisputed({ id: person, matches }) {
  const statuses = new Set(matches.filter((match) => match.state || match.tournament).map(({ status }) => status));
  const pages = await Promise.all([...statuses].map((status) => get("/v1/matches", { person, status })));
  for (const match of matches) match.disputed = pages.flatMap((page) => page.matches).find(({ id }) => id === match.id)?.disputed;
}

/** `refresh` fetches and draws the lists again. */
export function lists({ me, own, moreOwn, others, leaders, disputes }, refresh) {
  const want = (change) => {
    Object.assign(wanted, change);
    refresh();
  };
  const more = (name) =>
    wanted[name] < MOST && h("button.button.quiet.small", { onclick: () => want({ [name]: Math.min(MOST, 4 * wanted[name]) }) }, t.older);
  const rows = [...own.map(matchRow), ...(me?.damaged ?? []).map((id) => linkRow(id, `/matches/${id}`, t.damaged, id))];
  return h(
    "div.columns.lists",
    disputes && queuePanels(disputes, refresh),
    panel(t.yourMatches, rows.length ? h("ul.list", rows) : empty(t.noMatches, t.noMatchesAdvice), moreOwn && more("own")),
    panel(t.otherTables, others.length ? h("ul.list", others.map(matchRow)) : empty(t.noTables, t.noTablesAdvice)),
    panel(
      t.leaderboard,
      segmented(t.game, "game", Object.entries(GAME_NAMES), wanted.game, (game) => want({ game })),
      leaders.ratings.length ? leaderboard(leaders.ratings) : empty(t.noRatings, t.noRatingsAdvice),
      leaders.next && more("leaders"),
    ),
  );
}

/** A shortcut to the first match that waits for this player. On a phone, the lists are a long way down. */
export function awaitedAt({ own }) {
  const match = own.find((each) => each.prompt || keptSeat(each));
  return match && h("ul.list.panel.awaited", { "aria-label": t.waitsForYou }, matchRow(match));
}

function linkRow(key, href, title, detail, facts, badge) {
  return h("li", { key }, h("a.list-link", { href }, h("span.grow", h("strong", title), h("small", detail), h("small.match-facts", facts)), badge, icon("forward")));
}

function matchRow(match) {
  const names = namesAt(match);
  const detail = match.tournament ? [t.fixture(match.tournament), names.length > 0 && " · ", names] : names.length ? names : t.nobodyYet;
  return linkRow(match.id, `/matches/${match.id}`, GAME_NAMES[match.game] ?? match.game, detail, matchFacts(match), h("span.badges", statusBadge(match), disputedBadge(match.disputed)));
}

function statusBadge(match) {
  if (match.prompt) return h("span.badge.gold", t.yourMove);
  if (keptSeat(match)) return h("span.badge.gold", t.takeSeat);
  if (match.status === "open") return h("span.badge.good", t.seated(match.seats.filter((seat) => !isFree(seat)).length, match.seats.length));
  if (match.verdict === "void") return h("span.badge.bad", t.voided);
  if (match.end_reason === "abandoned" && !match.official_result) return h("span.badge", t.abandoned);
  const placing = match.official_result?.find(({ seat }) => match.seats[seat].player === identity()?.id);
  return h("span.badge", { class: placing?.rank === 1 && "good" }, placing ? t.place(placing.rank) : t.status[match.status]);
}

function leaderboard(ratings) {
  const row = ({ rank, player, name, rating, tables }) =>
    h(
      "tr",
      { key: player, class: player === identity()?.id && "mine" },
      h("td", `${rank}.`),
      h("th", { scope: "row" }, nameTag(name)),
      h("td.numeric", tables),
      h("td.numeric", number(rating, 1)),
    );
  return h("table", h("thead", h("tr", h("th", "#"), h("th", t.player), h("th.numeric", t.tables), h("th.numeric", t.rating))), h("tbody", ratings.map(row)));
}
