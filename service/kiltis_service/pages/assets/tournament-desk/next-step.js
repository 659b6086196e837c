// Where the evening stands, and the one thing that a host most likely does next.

import { field, select } from "../shared/controls.js";
import { confirmed } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { listed } from "../shared/format.js";
import { toast } from "../shared/notices.js";
import { printAddress } from "../tournament/addresses.js";
import { nameOf } from "../tournament/names.js";
import { button, link, nameList, roundTitle } from "../tournament/pieces.js";
import { flaggedTables } from "../tournament/results.js";
import { roundClock } from "../tournament/round-clock.js";
import { t as common } from "../tournament/strings.js";
import { serverSteps, takeOverButton, waitingLine } from "./advancing.js";
import { damagedPlaces } from "./damage.js";
import { noShowsOffer, repeatedNoShowsOffer } from "./no-shows.js";
import { reopenButton, undoButton, wrongFinalWarning } from "./overruling.js";
import { noRefereeWarning, unconfirmedLine } from "./player-reports.js";
import { onSeatingShown, seatingDialog } from "./seating-commands.js";
import { changeSeatsButton, movesToCall } from "./seats.js";
import { t } from "./strings.js";

const SMALLEST_TABLE = 2;
const PRIMARY = { look: "primary big" };

export function nextStep(live) {
  const { title, words, forHosts = [], forAll = [], otherwise = [] } = stage(live);
  const resume = live.view.status === "paused" && button(t.resume, () => live.send({ type: "resume" }), { ...PRIMARY, picture: "play" });
  return h(
    "section.cloth.stack.next-step",
    { key: "next", "aria-label": t.nextStep },
    h("h2", { "data-focus-home": true }, title),
    words,
    waitingLine(live),
    wrongFinalWarning(live),
    h("div.row.desk-actions", resume, live.isHost && forHosts, forAll),
    live.isHost && h("div.row.other-ways", otherwise, live.finished ? reopenButton(live) : undoButton(live), takeOverButton(live)),
  );
}

function stage(live) {
  const { latest } = live;
  if (live.finished) return finished(live);
  if (!latest) return beforeFirstRound(live);
  // A host's own steps would flash by, under a finger that was going for Pause.
  if (serverSteps(live)) return { title: roundTitle(latest), forAll: pauseButton(live) };
  if (latest.status === "paired") return preview(live, latest);
  return latest.status === "playing" ? playing(live, latest) : betweenRounds(live, latest);
}

function present({ view }) {
  return view.entrants.filter(({ status }) => status === "active");
}

/** With `keep` even when no preview shows: removing an entrant drops one whose tables may have been called out. */
function pairButton(live, label, props, keep = true) {
  const send = onSeatingShown(live);
  return button(label, () => send({ type: "pair_round", keep }), props);
}

function seatingLink({ view }, { round }) {
  return link(t.printSeating, printAddress("seating", view.id, { round }), { picture: "print", target: "_blank" });
}

function beforeFirstRound(live) {
  const here = present(live).length;
  const enough = here >= SMALLEST_TABLE;
  return {
    title: t.beforeFirstRound,
    words: h("p", t.presentOf(here, live.view.entrant_count), " ", !live.isHost ? t.hostGoesOn : enough ? t.pairWhenReady : t.addPeopleFirst),
    forHosts: enough && pairButton(live, t.pair(1), PRIMARY),
    forAll: link(t.toPeople, "#people", enough ? {} : PRIMARY),
  };
}

function preview(live, round) {
  const mustInsist = round.outdated_by.includes("field") || (round.final && round.outdated);
  const send = onSeatingShown(live);
  const start = async () => {
    if (mustInsist && !(await confirmed(t.startOutdated, t.outdated[round.outdated_by[0]], t.startAnyway))) return;
    await send({ type: "start_round", anyway: mustInsist });
  };
  const mendIt = async () => {
    await send({ type: "pair_round", keep: true });
    if (live.latest.moved.length === 0) toast(t.nobodyMoves);
  };
  const mend = mustInsist && !round.final;
  const withoutPhone = round.mode === "online" ? round.tables.flatMap(({ entrants }) => entrants).filter((id) => !live.entrant(id).player && !live.entrant(id).bot) : [];
  const withBots = round.tables.filter(({ entrants }) => entrants.some((id) => live.entrant(id).bot)).length;
  return {
    title: t.previewOf(roundTitle(round)),
    words: [
      h("p", t.tablesAndByes(round.tables.length, round.byes.length), " ", round.repeats.length === 0 && !round.final && t.noRepeats),
      round.outdated_by.map((cause) => h("p.notice.bad", { key: cause }, t.outdated[cause], cause === "field" && mend && ` ${t.mendHint}`)),
      movesToCall(live, round),
      noRefereeWarning(live, round),
      withoutPhone.length > 0 && h("p.notice", { key: "phones" }, t.withoutPhone(withoutPhone.length)),
      withBots > 0 && h("p", { key: "bots" }, t.unratedTables(withBots)),
      round.repeats.length > 0 && !round.final && repeats(live, round),
    ],
    forHosts: [
      mend && button(t.mend, mendIt, PRIMARY),
      button(round.final ? t.startFinal : t.start(round.round), start, mustInsist ? {} : PRIMARY),
      round.final ? button(t.cutAgain, () => void askForCut(live), mustInsist ? PRIMARY : {}) : pairButton(live, t.pairAgain, {}, false),
    ],
    forAll: seatingLink(live, round),
    otherwise: otherWays(live, round),
  };
}

function repeats(live, round) {
  const line = ({ table, entrants, met_in: metIn }) =>
    h("li", `${common.table(table)}: `, nameList(entrants.map((id) => live.entrant(id))), ` (${t.metIn(listed(metIn.map(String)))})`);
  return h("details.notice", { key: "repeats" }, h("summary", t.repeats(round.repeats.length), " ", t.verdicts[round.verdict]), h("ul.remarks", round.repeats.map(line)));
}

function pauseButton(live) {
  return button(t.pause, () => live.send({ type: "pause" }), { picture: "pause" });
}

function playing(live, round) {
  const left = round.tables.filter(({ status }) => status === "playing").length;
  const mayPause = (round.mode === "online" || round.ends_at || live.view.waiting_for) && live.view.status !== "paused";
  return {
    title: roundTitle(round),
    words: [
      h("p", t.tablesDone(round.tables.length - left, round.tables.length), " ", damagedPlaces(live).length > 0 ? t.settleDamaged : t.whilePlaying[round.mode]),
      h("progress", { max: round.tables.length, value: round.tables.length - left, "aria-hidden": true }),
      roundClock(round),
      unconfirmedLine(round),
      live.isHost && repeatedNoShowsOffer(live, round),
      movesToCall(live, round),
    ],
    forAll: [mayPause && pauseButton(live), seatingLink(live, round)],
    otherwise: changeSeatsButton(live),
  };
}

function betweenRounds(live, round) {
  const more = roundsLeft(live);
  return {
    title: t.roundOver(roundTitle(round)),
    words: [
      !live.view.waiting_for && h("p", !live.isHost ? t.hostGoesOn : more ? t.pairWhenReady : round.final ? t.finishNext : t.finalOrFinish),
      live.isHost && !round.final && noShowsOffer(live, round),
    ],
    forHosts: more ? pairButton(live, t.pair(round.round + 1), PRIMARY) : [finishButton(live, PRIMARY), !round.final && cutButton(live)],
    forAll: link(common.tabs.standings, "#standings"),
    otherwise: [changeSeatsButton(live), more && otherWays(live, round)],
  };
}

function roundsLeft({ view }) {
  return view.round < view.planned_rounds && !view.rounds[view.round - 1]?.final;
}

/** When time runs out, or the host thinks better of a final. */
function otherWays(live, round) {
  const quiet = { look: "quiet small" };
  if (live.view.round === 0) return null;
  const insteadOfFinal = roundsLeft(live) && pairButton(live, t.pair(live.view.round + 1), quiet, false);
  return [round.final ? insteadOfFinal : cutButton(live, quiet), finishButton(live, quiet)];
}

function cutButton(live, props) {
  return button(t.cut, () => void askForCut(live), props);
}

function askForCut(live) {
  const most = Math.max(SMALLEST_TABLE, Math.min(live.view.table_size, present(live).length));
  const sizes = Array.from({ length: most - SMALLEST_TABLE + 1 }, (_, extra) => SMALLEST_TABLE + extra);
  const choice = select({ name: "size", autofocus: true }, sizes.map((size) => [size, t.topOf(size)]), most);
  return seatingDialog(live, { title: t.cut, content: field(t.finalists, choice, t.cutHint), verb: t.previewFinal }, ({ size }) => ({ type: "cut", size: Number(size) }));
}

function finishButton(live, props) {
  const hint = flaggedTables(live).length > 0 ? `${t.finishFlagged} ${t.finishHint}` : t.finishHint;
  return button(t.finish, async () => (await confirmed(t.finishTitle, hint, t.finish)) && live.send({ type: "finish" }), props);
}

function finished(live) {
  const winners = live.ranked ? live.standings.standings.filter(({ rank }) => rank === 1) : [];
  return {
    title: common.over,
    words: h("p", winners.length > 0 && t.wonBy(listed(winners.map((line) => nameOf(live.entrant(line.entrant) ?? line)))), " ", t.stillCorrectable),
    forAll: link(common.tabs.standings, "#standings", PRIMARY),
  };
}
