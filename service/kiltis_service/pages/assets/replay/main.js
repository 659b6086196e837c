// The replay: any moment of a match from any point of view, its record, and its disputes.

import { showDamagedMatch, showsDamage } from "../board/damaged.js";
import { resultPanel } from "../board/result.js";
import { wordsOf } from "../board/told.js";
import { VerifyCommand } from "../check/command.js";
import { MatchCheck } from "../check/match-check.js";
import { watchOfficialResult } from "../news/official-result.js";
import { request } from "../shared/api.js";
import { onWake } from "../shared/connection.js";
import { field, seatColour, select } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { GAME_NAMES } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { action, complain } from "../shared/notices.js";
import { unlessDamaged } from "../shared/problems.js";
import { receiptsOf, saveReceipts } from "../shared/receipts.js";
import { isDamage, untilRepaired } from "../shared/repair.js";
import { saveFile } from "../shared/sharing.js";
import { idInAddress, startPage } from "../shared/shell.js";
import { empty } from "../shared/states.js";
import { follow } from "../shared/stream.js";
import { ANALYSIS, MatchAnalysis, showAnalysis } from "./analysis.js";
import { scoreChart } from "./chart.js";
import { disputeButton, disputesPanel, showDispute } from "./disputes.js";
import { Docket } from "./docket.js";
import { Playback } from "./playback.js";
import { signedMark } from "./signatures.js";
import { t } from "./strings.js";
import { addressOf, roundName, stepByArrowKeys, transport } from "./transport.js";

// Safari throws at a hundred changes of address in ten seconds, which scrubbing would reach.
const ADDRESS_DELAY_MS = 300;

let analysis;
let check;
let command;

startPage(t.title, async (main) => {
  let addressTimer;
  const draw = () => {
    if (showsDamage()) return;
    render(main, page(playback, docket));
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", addressOf(playback)), ADDRESS_DELAY_MS);
  };
  const onFailure = (error) => {
    if (isDamage(error, "match")) return showDamagedMatch(main, error, playback.match?.tournament?.id);
    if (isDamage(error)) untilRepaired(error).then(() => location.reload());
    complain(error);
  };
  [analysis, check, command] = [new MatchAnalysis(draw), new MatchCheck(draw), new VerifyCommand(draw)];
  // The fragment is an event's number, a dispute's id, "disputes" for the latest, or "analysis".
  const fragment = location.hash.slice(1);
  const followResult = watchOfficialResult(idInAddress());
  const playback = new Playback(idInAddress(), draw, onFailure);
  try {
    await playback.start(parseInt(fragment), new URLSearchParams(location.search).get("as"));
  } catch (error) {
    if (isDamage(error, "match")) return onFailure(error);
    throw error;
  }
  const docket = new Docket(playback, draw, onFailure);
  await docket.start().catch((error) => {
    unlessDamaged(error);
    onFailure(error);
  });
  const goToDispute = (wanted) => {
    const linked = wanted === "disputes" ? docket.disputes.at(-1) : docket.disputes.find(({ id }) => id === wanted);
    playback.goTo(linked?.seq ?? playback.seq);
    showDispute(linked?.id);
  };
  goToDispute(fragment);
  if (fragment === ANALYSIS) showAnalysis();

  if (!playback.ended) follow(`/v1/matches/${idInAddress()}/stream`, { after: playback.replay.seq, onEvents: docket.catchUp, onError: onFailure });
  followResult(playback.match, docket.catchUp);
  onWake(docket.catchUp);
  stepByArrowKeys(playback);
  addEventListener("hashchange", async ({ newURL }) => {
    const wanted = new URL(newURL).hash.slice(1);
    if (wanted === ANALYSIS) return showAnalysis();
    if (!wanted || parseInt(wanted)) return playback.goTo(parseInt(wanted) || playback.seq);
    // News of a dispute can come before the docket has it.
    await docket.catchUp();
    goToDispute(wanted);
  });
});

function page(playback, docket) {
  const { match, deck, game, frame, ended } = playback;
  const view = { ...frame, deck, showHands: true };
  const plays = frame.match.state && game.plays(view);
  return [
    h(
      "header.match-head",
      h("h1", `${t.title}: ${GAME_NAMES[match.game]}`),
      h("a.button.quiet.small", { href: `/matches/${match.id}` }, icon("back"), t.toTable),
      match.tournament && h("a.tournament-link", { href: `/tournaments/${match.tournament.id}` }, icon("back"), t.toTournament),
    ),
    check.failed && check.panel(match),
    h(
      "div.sides",
      h(
        "div.side",
        transport(playback, disputeButton(playback, docket)),
        pointOfView(playback),
        h("div.side.frame", { "data-seq": frame.match.seq }, frame.match.state ? [game.board(view), plays && h("div.panel", plays), game.holdings(view)] : h("div.panel", empty(t.notStarted, t.stepOn))),
        roundLines(playback),
      ),
      h("div.side", scoreChart(playback), ended && resultPanel(match), disputesPanel(playback, docket), ended && analysis.panels(playback), ended && !check.failed && check.panel(match), papers(playback)),
    ),
  ];
}

function pointOfView(playback) {
  if (!playback.ended) return h("p.notice", t.stillRunning);
  const options = [["", t.seesAll], ...playback.replay.seats.map(({ seat, name }) => [seat, name])];
  const onchange = (event) => playback.lookAs(event.currentTarget.value || null).catch(playback.onFailure);
  return h("div.point-of-view", field(t.pointOfView, select({ onchange }, options, playback.pointOfView ?? "")));
}

function roundLines(playback) {
  const { round, seq } = playback;
  const line = (each) =>
    h(
      "li",
      { key: each.seq, class: each.seq > seq && "ahead", style: each.data.seat === undefined ? null : seatColour(each.data.seat) },
      h("button", { "aria-current": each.seq === seq && "step", onclick: () => playback.goTo(each.seq) }, h("span.seq", each.seq), wordsOf(each), signedMark(each)),
    );
  return h("section.panel", { key: "lines" }, h("h2", { "data-focus-home": true }, roundName(playback, round.round)), h("ol.story.lines", round.lines.map(line)));
}

function papers({ match, ended }) {
  const [record, receipts] = [`kiltis-record-${match.id}.json`, receiptsOf(match.id).length];
  const saveRecord = async () => saveFile(record, await request("GET", `/v1/matches/${match.id}/record`, { read: "blob" }));
  return h(
    "section.panel",
    { key: "papers" },
    h("h2", t.checkIt),
    h("p.muted", ended ? t.recordHint : t.recordLater),
    h(
      "div.row",
      ended && h("button.button", { onclick: action(saveRecord) }, icon("download"), t.record),
      receipts > 0 && h("button.button", { onclick: () => saveReceipts(match.id) }, icon("download"), t.receipts(receipts)),
    ),
    ended && command.view(match, check.verdict),
  );
}
