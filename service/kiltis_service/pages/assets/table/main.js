// The table: one page for players, spectators and referees.

import { showDamagedMatch, showsDamage } from "../board/damaged.js";
import { disputedBadge } from "../board/disputes.js";
import { noteworthyLines } from "../board/recap.js";
import { headline, resultPanel } from "../board/result.js";
import { MatchCheck } from "../check/match-check.js";
import { nowTelling } from "../news/told-by-page.js";
import { nameTag, seatColour } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { GAME_NAMES } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { announce, toast } from "../shared/notices.js";
import { isDamage, untilRepaired } from "../shared/repair.js";
import { idInAddress, rulesAddress, setTitle, startPage } from "../shared/shell.js";
import { failure } from "../shared/states.js";
import { attendanceNotice, tellAttendance } from "./attendance.js";
import { pauseNotice, tableControls } from "./controls.js";
import { LiveMatch } from "./live-match.js";
import { ownCorner, questionFor } from "./prompt.js";
import { Rematch } from "./rematch.js";
import { t } from "./strings.js";
import { waitingRoom } from "./waiting-room.js";

const told = { seq: null, prompt: null, ended: null, headline: null };
const seenSecrets = new WeakSet();
let rematch;
let check;

// Until the match has come, any round may turn out to be this table's.
nowTelling(({ kind }) => kind === "round" && "shown");

startPage(t.title, (main) => {
  const draw = () => {
    if (showsDamage()) return;
    render(main, page(live, draw));
    setTitle((live.match.prompt ? `● ${t.yourMove} · ` : "") + GAME_NAMES[live.match.game]);
    tellNews(live);
    showNewSecrets(main);
    rematch.watch();
    const { id, tournament, you } = live.match;
    // After a time offline, news of the next round may come before this match's end does.
    nowTelling(({ kind, subject, about }) => kind === "round" && subject === tournament?.id && you !== null && !live.ended && (about === id ? "read" : "shown"));
  };
  const live = new LiveMatch(idInAddress(), {
    onChange: draw,
    onEvent: (event) => tellEvent(live, event),
    onFailure: (error) => {
      if (showsDamage() || isDamage(error, "match")) return showDamagedMatch(main, error, live.match.tournament?.id);
      if (isDamage(error)) untilRepaired(error).then(() => location.reload());
      nowTelling(() => false);
      render(main, failure(error));
    },
  });
  rematch = new Rematch(live, draw);
  check = new MatchCheck(draw);
  return live.start().catch((error) => {
    if (isDamage(error, "match")) return showDamagedMatch(main, error);
    nowTelling(() => false);
    throw error;
  });
});

function page(live, redraw) {
  const { match } = live;
  const goal = !live.ended && live.game.goal(match);
  return [
    heading(live),
    goal && h("p.goal", h("strong", t.goal), " ", goal),
    match.practice && h("p.notice.practice", { key: "practice" }, t.practice),
    pauseNotice(live),
    attendanceNotice(live, redraw),
    live.unseated && !match.state && h("p.notice.bad", { key: "unseated", role: "alert" }, t.youAreUnseated),
    match.state ? sides(live, redraw) : live.ended ? ending(live) : waitingRoom(live, redraw),
    tableControls(live),
  ];
}

function heading({ match, game, recap, tournament, ended, disputed }) {
  return h(
    "header.match-head",
    h("h1", GAME_NAMES[match.game]),
    match.state && !ended && h("span.patch", game.roundName(game.roundOf(match.state, recap))),
    h("a.button.quiet.square", { href: rulesAddress(match.game), "aria-label": t.rules, title: t.rules }, icon("book")),
    disputed && h("a.disputed-link", { href: `/matches/${match.id}/replay#disputes` }, disputedBadge(disputed)),
    tournament &&
      h("a.tournament-link", { href: `/tournaments/${tournament.id}` }, icon("back"), h("span", nameTag(tournament.name ?? t.tournament), ` · ${tournament.rounds[match.tournament.round - 1]?.final ? t.final : t.fixture(match.tournament)}`)),
  );
}

function sides(live, redraw) {
  const { match, deck, recap, game } = live;
  const view = { match, deck, recap, scores: recap?.scores };
  const corner = !live.ended && ownCorner(live, redraw);
  const secrets = !live.ended && match.you !== null && !match.seats[match.you].stand_in && game.secrets(live);
  // Under a long list of seats, the cards would be out of sight on a laptop.
  const beside = game.isCrowded(match);
  return h(
    "div.sides.playing",
    { key: "playing" },
    h("div.side", live.ended && ending(live), secrets && h("div.secrets", secrets), game.board(view), !beside && corner),
    h("div.side", beside && corner, lastRound(live, view)),
    game.holdings(view),
  );
}

function ending({ match, tournament }) {
  const result = resultPanel(
    match,
    tournament ? h("a.button.primary", { href: `/tournaments/${tournament.id}` }, t.toTournament) : rematch.possible ? rematch.buttons() : h("a.button.primary", { href: "/" }, t.toLobby),
    h("a.button", { href: `/matches/${match.id}/replay` }, icon("replay"), t.replay),
  );
  return check.failed ? [check.panel(match), result] : [result, check.panel(match)];
}

function lastRound({ game, recap }, view) {
  const primer = game.primer.map((text) => h("p.muted", text));
  if (!recap) return h("section.panel.recap", h("h2", t.howItGoes), primer);
  const line = ({ seq, text, data }) => h("li", { key: seq, style: data.seat === undefined ? null : seatColour(data.seat) }, text);
  const story = h("ol.story", noteworthyLines(recap, game).map(line));
  return h("section.panel.recap", game.recap({ ...view, story }), primer.length > 0 && h("details.primer", h("summary", t.howItGoes), primer));
}

function showNewSecrets(main) {
  for (const secret of main.querySelectorAll(".secrets > *")) {
    if (!seenSecrets.has(secret)) secret.scrollIntoView({ block: "nearest" });
    seenSecrets.add(secret);
  }
}

/** Reads out what has changed since the last drawing. */
function tellNews(live) {
  const { match, recap, game } = live;
  const lines = recap ? noteworthyLines(recap, game) : [];
  const news = told.seq === null ? [] : lines.filter(({ seq, type }) => seq > told.seq && !game.unspoken.includes(type));
  if (news.length) announce(news.map(({ text }) => text).join(" "));
  if (match.prompt && match.prompt.id !== told.prompt) announce(`${t.yourMove}: ${questionFor(live, []).title}`);
  const outcome = live.ended ? h("span", headline(match)).textContent : null;
  if (told.ended !== null && outcome !== told.headline) announce(outcome);
  if (live.ended && told.ended === false) scrollTo({ top: 0 });
  Object.assign(told, { seq: lines.at(-1)?.seq ?? 0, prompt: match.prompt?.id ?? told.prompt, ended: live.ended, headline: outcome });
}

function tellEvent({ match }, { type, data }) {
  if (type === "move_made" && data.by === "timeout" && data.seat === match.you) toast(t.timedOut, "bad");
  tellAttendance({ match }, { type, data });
  if (type === "match_paused") announce(t.pausedBy[data.by]);
  if (type === "match_resumed") announce(t.resumed);
  if (type === "player_joined" && match.seats[data.seat].name) announce(t.joined(match.seats[data.seat].name));
}
