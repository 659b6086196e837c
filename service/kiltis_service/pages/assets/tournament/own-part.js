// An entrant's own part: where to be now, and how the evening has gone.

import { countdown } from "../shared/clock.js";
import { nameTag } from "../shared/controls.js";
import { confirmed } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { goToMatch } from "../shared/match-commands.js";
import { announce } from "../shared/notices.js";
import { nameOf } from "./names.js";
import { heldInvite } from "./entry.js";
import { button, link, nameList, roundTitle, tableTitle, titleOfRound } from "./pieces.js";
import { ownReport } from "./proposals.js";
import { t as words } from "./result-strings.js";
import { markOf } from "./results.js";
import { roundClock } from "./round-clock.js";
import { penaltyLines } from "./standings.js";
import { t } from "./strings.js";

export function ownPart(live) {
  const me = live.entrant(live.view.you.entrant);
  const mayLeave = !live.finished && me.status !== "withdrawn";
  return [
    heldInvite(live) && h("p.notice", t.havePlace),
    h("div.columns", ownCard(live), ownEvening(live, me)),
    mayLeave && h("div.row.end", button(t.leave, () => leave(live), { look: "quiet small" })),
  ];
}

export function ownCard(live) {
  const me = live.entrant(live.view.you.entrant);
  const { kicker, headline, body } = situation(live, me);
  return h(
    "section.cloth.own-card",
    { key: "own", "aria-label": t.yourTableNow },
    h("p.own-kicker", nameTag(me.name), kicker && [" · ", h("span.fact", kicker)]),
    h("h2.own-headline", { "data-focus-home": true }, headline),
    body,
    // The desk has no list of its official's own rounds, where these would be.
    live.isOfficial && live.view.rounds.map((round) => !isOnCard(live, round, me) && unsettledReport(live, round, me)),
  );
}

function isOnCard(live, round, me) {
  return round === live.latest && !live.finished && me.status === "active";
}

function unsettledReport(live, round, me) {
  const table = round.tables.find(({ entrants, flagged }) => flagged && entrants.includes(me.id));
  return table && [h("h3", { key: round.round }, tableTitle(round, table)), ownReport(live, round, table)];
}

let told = null;

/** Says a new table aloud, once, and gives its name for the tab's title. */
export function tellOwnTable({ view }) {
  const { table } = view.you;
  if (!["paired", "playing"].includes(table?.status)) return null;
  const news = `${titleOfRound(view, table.round)}: ${t.table(table.table)}. ${table.status === "paired" ? t.previewHint : t.roundStarted}`;
  if (news !== told) announce((told = news));
  return t.table(table.table);
}

function situation(live, me) {
  const { latest } = live;
  const table = latest?.tables.find(({ entrants }) => entrants.includes(me.id));
  const plain = (headline, hint, ...more) => ({ headline, body: [h("p", hint), more] });
  if (me.disqualified) return plain(words.youAreDisqualified, words.disqualifiedHint, link(t.tabs.log, "#log"));
  if (live.finished) return plain(live.ranked ? t.youPlaced(live.standingOf(me.id).rank) : t.over, t.thanks, link(t.tabs.standings, "#standings"));
  if (me.status === "withdrawn") {
    return plain(t.youLeft, t.youLeftHint, button(t.comeBack, () => live.send({ type: "return" }), { look: "primary big" }));
  }
  if (me.status === "expected") {
    return plain(t.youAreIn, t.checkInHint, button(t.checkIn, () => live.send({ type: "check_in" }), { look: "primary big" }));
  }
  if (!latest) return plain(t.youAreIn, t.waitForTable);
  const kicker = roundTitle(latest);
  if (table) return { kicker, headline: t.table(table.table), body: atTable(live, latest, table, me) };
  if (latest.byes.includes(me.id)) return { kicker, ...plain(t.yourBye, t.byeHint) };
  return { kicker, ...plain(t.notSeated, latest.final ? t.notInFinal : t.nextPairing, link(t.tabs.tables, "#tables")) };
}

// By round. The round's `moved` names only those of its last change.
const firstTables = new Map();

function atTable(live, round, table, me) {
  if (!firstTables.has(round.round)) firstTables.set(round.round, table.table);
  const seat = (id) => h("li", { key: id, class: id === me.id && "me" }, nameTag(nameOf(live.entrant(id))));
  const seats = h("ol.own-seats", { "aria-label": t.seatOrder }, table.entrants.map(seat));
  const moved = (round.moved.includes(me.id) || firstTables.get(round.round) !== table.table) && h("p.notice.own-moved", words.tableChanged);
  if (table.status === "paired") return [moved, seats, h("p", t.previewHint)];
  const report = ownReport(live, round, table);
  if (table.status !== "playing") return [h("p.own-outcome", outcome(table, me)), report, h("p", round.final ? t.thanks : t.waitForNext)];
  if (table.proposal) return report;
  return [moved, roundClock(round), table.match && wayToMatch(live, round, table, me), seats, !table.match && (report ?? h("p", t.paperHint))];
}

function wayToMatch(live, round, table, me) {
  const wait = live.waitAt(round.round, table.table);
  if (wait?.damaged) return h("p.notice.bad", { role: "alert" }, t.damagedHint);
  const toJoin = wait?.waiting_to === "join" && wait.waiting_for.some(({ entrant }) => entrant === me.id);
  return [
    button(t.toMatch, () => goToMatch(table.match), { look: "primary big", picture: "play" }),
    toJoin && wait.deadline && h("p", t.joinWithin, " ", countdown(wait.deadline)),
    wait?.stand_ins.includes(me.id) && h("p", t.standInPlays),
    wait?.away.includes(me.id) && h("p", t.youAreAway),
  ];
}

function outcome(table, me) {
  const mark = markOf(table, me.id);
  if (mark) return mark === "absent" ? words.youWereAbsent : words.youResigned;
  if (table.status === "void") return t.voidHint;
  const { rank, score } = table.result.find(({ entrant }) => entrant === me.id);
  return t.outcome(rank, number(score));
}

function ownEvening(live, me) {
  const standing = live.standingOf(me.id);
  const rows = live.view.rounds.filter((round) => round.status !== "paired").map((round) => pastRound(live, round, me)).filter(Boolean);
  const figure = (label, value) => h("div", h("dt", label), h("dd", value));
  return h(
    "section.panel",
    h("h2", t.yourEvening),
    live.ranked && standing && [
      h("dl.figures", figure(t.rank, `${standing.rank} / ${live.view.entrant_count}`), figure(t.points, number(standing.points, 2)), figure(t.tieBreaks.wins, standing.wins)),
      penaltyLines(standing),
    ],
    rows.length ? h("ul.list", rows) : h("p.muted", t.noRoundsYet),
  );
}

function pastRound(live, round, me) {
  const table = round.tables.find(({ entrants }) => entrants.includes(me.id));
  if (!table) return round.byes.includes(me.id) && h("li", { key: round.round }, h("strong", roundTitle(round)), ` · ${t.bye}`);
  if (table.status === "playing") return null;
  // The card tells of the latest table, but an earlier one's report can still be rejected.
  const report = !isOnCard(live, round, me) && ownReport(live, round, table);
  return h(
    "li",
    { key: round.round },
    h("div.row.between", h("span", h("strong", roundTitle(round)), ` · ${outcome(table, me)}`), live.isReadable(table.match) && h("a", { href: `/matches/${table.match}/replay` }, t.replay)),
    h("small.muted", nameList(table.entrants.filter((id) => id !== me.id).map((id) => live.entrant(id)))),
    report && h("details", { open: table.flagged }, h("summary", words.playersReport), report),
  );
}

async function leave(live) {
  if (await confirmed(t.leaveTitle, t.leaveHint, t.leave)) await live.send({ type: "withdraw" });
}
