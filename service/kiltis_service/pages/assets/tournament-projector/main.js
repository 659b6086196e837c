// The view for the room's wall: who sits where, the clock and the standings. Nobody has to touch it.

import { countdown, duration, serverNow } from "../shared/clock.js";
import { nameTag } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { locale } from "../shared/language.js";
import { qrImage } from "../shared/sharing.js";
import { setTitle } from "../shared/shell.js";
import { t as shared } from "../shared/strings.js";
import { tournamentAddress } from "../tournament/addresses.js";
import { LiveTournament } from "../tournament/live.js";
import { alphabetical, nameOf } from "../tournament/names.js";
import { addressWarning, button } from "../tournament/pieces.js";
import { roundClock } from "../tournament/round-clock.js";
import { t as common } from "../tournament/strings.js";
import { nameWidth, personLabel } from "./labels.js";
import { pagedList, turnPages } from "./pages.js";
import { leaders, ranking } from "./ranking.js";
import { seating } from "./seating.js";
import { stillPlaying } from "./still-playing.js";
import { t } from "./strings.js";

export async function startProjector(main, id, onFailure) {
  // As a spectator, so that a host's laptop fetches no invite code for the wall.
  const live = new LiveTournament(id, { wants: () => ({ everyone: true }), onFailure, asSpectator: true });
  await live.start();
  document.body.classList.add("projecting");
  const clock = h("div.wall-clock", { key: "clock", role: "timer" });
  const tick = () => render(clock, clockFace(live));
  const showPages = turnPages(main);
  const draw = () => {
    render(main, head(live, clock), h("div.wall", wall(live)));
    setTitle(live.view.name ?? common.tournament);
    tick();
    showPages();
  };
  live.onChange(draw);
  draw();
  setInterval(tick, 500);
}

function head(live, clock) {
  const { view, latest } = live;
  const stageName = live.finished || !latest ? common.status[live.finished ? "finished" : "open"] : latest.final ? common.final : common.roundOf(latest.round, view.planned_rounds);
  return h(
    "header.wall-head",
    h("div.grow", h("h1", nameTag(view.name)), h("p", stageName, !live.finished && latest?.status === "paired" && ` · ${t.preview}`)),
    view.status === "paused" && h("strong.wall-paused", { role: "status" }, common.status.paused),
    document.fullscreenEnabled && button(t.fullScreen, () => document.documentElement.requestFullscreen(), { look: "quiet small full-screen", picture: "screen" }),
    clock,
  );
}

/** The wait for the round's players, the time that it has left or else has lasted, and the time of day. */
function clockFace({ latest, progress }) {
  const face = (label, value) => h("div", { key: label }, h("small", label), value);
  const joinBy = progress.tables.filter((table) => table.waiting_to === "join" && table.deadline).map((table) => table.deadline).sort()[0];
  const lasted = latest?.status === "playing" && Math.max(0, Math.floor((serverNow() - Date.parse(latest.started_at)) / 1000));
  return [
    joinBy && face(t.joinWithin, countdown(joinBy)),
    roundClock(latest) ?? (!joinBy && lasted !== false && face(t.roundTime, h("span", duration(lasted)))),
    face(t.timeOfDay, h("span.time-of-day", new Date(serverNow()).toLocaleTimeString(locale, { timeStyle: "short" }))),
  ];
}

function wall(live) {
  const { view, latest } = live;
  if (!latest && !live.finished) return welcome(view);
  // The standings are fetched apart from the entrants, and may be a moment older or newer.
  const lines = live.ranked ? live.standings.standings.filter(({ entrant }) => live.entrant(entrant)) : [];
  const byId = (id) => personLabel(live.entrant(id));
  const between = live.finished || latest.status === "finished";
  return [
    between ? ranking(live.finished ? t.finalStandings : common.tabs.standings, lines, byId) : seating(latest, (id) => live.entrant(id), stillPlaying(latest, (round, table) => live.waitAt(round, table))),
    h("div.wall-side", lines.length > 0 && leaders(lines, byId), door(view, live.finished ? t.scanForResults : t.scanForTable)),
  ];
}

function door(view, title, ...more) {
  const address = tournamentAddress(view.id);
  return h("section.wall-door", { key: "door" }, h("h2", title), qrImage(address, shared.qrOfLink), h("code", address.replace(/^\w+:\/\//, "")), more);
}

function welcome(view) {
  const present = alphabetical(view.entrants.filter(({ status }) => status === "active"));
  const lines = present.map((each) => h("li", { key: each.id, "data-index": nameOf(each) }, personLabel(each)));
  return [door(view, t.scanToJoin, addressWarning()), pagedList("present", common.entrantStatus.active, lines, { count: `: ${present.length}`, width: nameWidth(present) + 0.5 })];
}
