// A round's tables: who sits where, whom each waits for, and the results.

import { disputedBadge } from "../board/disputes.js";
import { countdown } from "../shared/clock.js";
import { nameTag, segmented } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { empty } from "../shared/states.js";
import { meantBy, nameMatches, nameOf } from "./names.js";
import { roundTitle, searchBox } from "./pieces.js";
import { t as words } from "./result-strings.js";
import { markOf, scoreOf } from "./results.js";
import { t } from "./strings.js";

const looking = { round: null, latest: null, search: "" };

export function lookAtLatestRound(live) {
  Object.assign(looking, { latest: null, search: "" });
  live.redraw();
}

/**
 * The desk adds to it with `tools`: `seat(round, entrant)` draws a name, `actions(round, table)` a table's
 * buttons and `above(round)` what stands over the tables. `open(round, table)` is called on Enter, for the one table that a search means.
 */
export function tablesPanel(live, tools = {}) {
  const { rounds } = live.view;
  if (!rounds.length) return empty(t.noTables, t.noTablesAdvice);
  if (looking.latest !== rounds.length) Object.assign(looking, { latest: rounds.length, round: rounds.length });
  const round = rounds[looking.round - 1];
  const look = (change) => {
    Object.assign(looking, change);
    live.redraw();
  };
  const search = looking.search.trim();
  const found = (id) => nameMatches(live.entrant(id), search);
  const tables = round.tables.filter((table) => (/^\d+$/.test(search) ? table.table === Number(search) : table.entrants.some(found)));
  const byes = round.byes.filter(found);
  const openOnly = async () => {
    const named = meantBy(tables.flatMap(({ entrants }) => entrants).concat(byes).map((id) => live.entrant(id)), search);
    const meant = /^\d+$/.test(search) ? tables : tables.filter(({ entrants }) => named.some(({ id }) => entrants.includes(id)));
    if (meant.length === 1 && (await tools.open?.(round, meant[0])) && looking.search.trim() === search) look({ search: "" });
  };
  const seat = (id) => tools.seat?.(round, live.entrant(id)) || nameTag(nameOf(live.entrant(id)));
  const choices = rounds.map((each) => [each.round, each.final ? t.final : each.round]);
  return [
    h(
      "div.toolbar",
      searchBox(t.findTable, looking.search, (text) => look({ search: text }), openOnly),
      rounds.length > 1 && segmented(t.shownRound, "round", choices, round.round, (value) => look({ round: Number(value) })),
    ),
    tools.above?.(round),
    round.status === "paired" && !live.isOfficial && h("p.notice", t.previewHint),
    tables.length + byes.length === 0 && empty(t.nobodyFound, t.nobodyFoundAdvice),
    h(
      "div.tables",
      { key: round.round, role: "group", "aria-label": roundTitle(round) },
      tables.map((table) => tableCard(live, round, table, seat, tools.actions?.(round, table))),
      byes.length > 0 &&
        h("section.table-card", { key: "byes", "aria-label": t.bye }, h("header", h("h3", t.bye)), h("ul", byes.map((id) => h("li", { key: id }, seat(id))))),
    ),
  ];
}

/** In seat order, and by rank once there is a result. */
function placesAt({ entrants, result }) {
  const places = entrants.map((id) => ({ id, result: result?.find(({ entrant }) => entrant === id) }));
  return result ? places.sort((a, b) => a.result.rank - b.result.rank) : places;
}

function tableCard(live, round, table, seat, actions) {
  const wait = table.status === "playing" ? live.waitAt(round.round, table.table) : null;
  const row = ({ id, result }) => {
    const absent = markOf(table, id) === "absent";
    return h(
      "li",
      { key: id, class: [id === live.view.you.entrant && "mine", result?.rank === 1 && !absent && "winner"] },
      result && h("span.seat-rank", absent ? "–" : `${result.rank}.`),
      h("span.grow", seat(id)),
      seatMark(live.entrant(id), round, table, wait),
      scoreOf(table, result ?? { entrant: id }),
    );
  };
  const ended = table.status !== "playing";
  const ruled = live.ruled.has(table.match) && table.source !== "ruling" && !isDisputed(live, table);
  const watch = live.isReadable(table.match) && h("a", { href: `/matches/${table.match}${ended ? "/replay" : ""}` }, ended ? t.replay : t.watch);
  return h(
    "section.table-card",
    { key: table.table, class: table.status, "aria-label": t.table(table.table) },
    h("header", h("h3", t.table(table.table)), tableBadge(live, round, table, wait)),
    h("ul", placesAt(table).map(row)),
    (watch || actions) && h("footer", watch, ruled && disputedBadge("ruled"), actions),
  );
}

function isDisputed(live, table) {
  return live.progress.disputed.some(({ match }) => match === table.match);
}

function tableBadge(live, round, table, wait) {
  if (live.unsentFor(round.round, table.table)) return h("span.badge.gold", t.sending);
  if (live.outbox.refusedAt({ round: round.round, table: table.table })) return h("span.badge.bad", words.notSaved);
  if (wait?.damaged) return h("span.badge.bad", t.damaged);
  if (isDisputed(live, table)) return disputedBadge("open");
  if (table.proposal?.status === "open" && !table.flagged) return h("span.badge.gold", words.toConfirm);
  if (table.flagged) return h("span.badge.bad", icon("flag"), words.rejected);
  if (table.status === "void") return h("span.badge.bad", t.void);
  if (table.status === "finished") return h("span.badge.good", icon("check"), table.source === "ruling" ? t.ruled : t.done);
  if (table.status === "paired") return !round.final && round.repeats.some((repeat) => repeat.table === table.table) && h("span.badge.bad", t.repeat);
  if (wait?.paused) return h("span.badge.bad", t.status.paused);
  return h("span.badge", t.waitingTo[wait?.waiting_to ?? "report"], wait?.deadline && countdown(wait.deadline));
}

function seatMark(entrant, round, table, wait) {
  if (table.status === "finished" || table.status === "void") return null;
  const awaited = wait?.waiting_for.find((each) => each.entrant === entrant.id);
  if (entrant.disqualified) return h("span.badge.bad", words.disqualified);
  if (entrant.status === "withdrawn") return h("span.badge.bad", t.entrantStatus.withdrawn);
  if (wait?.stand_ins.includes(entrant.id)) return h("span.badge", icon("bot"), t.standIn);
  if (wait?.away.includes(entrant.id)) return h("span.badge.bad", t.away);
  if (round.mode === "online" && !entrant.player && !entrant.bot) return h("span.badge.bad", t.noPhone);
  return awaited && h("span.badge.gold", t.awaited);
}
