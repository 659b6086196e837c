// A tournament: the desk for its officials, their own table for its entrants, and the projector for the room.

import { nameTag } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { GAME_NAMES } from "../shared/format.js";
import { idInAddress, setTitle, startPage } from "../shared/shell.js";
import { failure, loading } from "../shared/states.js";
import { auditLog } from "./audit.js";
import { entryPanels, heldInvite, takeInviteFromAddress } from "./entry.js";
import { LiveTournament } from "./live.js";
import { ownPart, tellOwnTable } from "./own-part.js";
import { factList, link, statusBadge } from "./pieces.js";
import { standingsPanel } from "./standings.js";
import { t } from "./strings.js";
import { tablesPanel } from "./tables.js";

const GUEST_TABS = {
  you: (live) => (live.view.you.entrant ? ownPart(live) : entryPanels(live)),
  tables: tablesPanel,
  standings: standingsPanel,
  log: auditLog,
};

// Phones never load the desk.
let deskTabs = null;
let loadingDesk = null;
let chosen = null;
let reminder = null;

startPage(t.tournament, async (main) => {
  const onFailure = (error) => render(main, failure(error));
  if (new URLSearchParams(location.search).get("view") === "projector") {
    return (await import("../tournament-projector/main.js")).startProjector(main, idInAddress(), onFailure);
  }
  readAddress();
  const wants = () => ({ everyone: ["tables", "log"].includes(chosen), audit: chosen === "log" });
  const live = new LiveTournament(idInAddress(), { wants, onFailure });
  const draw = () => {
    if (live.isOfficial && !deskTabs) {
      loadingDesk ??= import("../tournament-desk/tabs.js").then((desk) => ({ DESK_TABS: deskTabs, hostsReminder: reminder } = desk)).then(draw, onFailure);
      return;
    }
    render(main, page(live));
    setTitle([tellOwnTable(live), live.view.name ?? t.tournament].filter(Boolean).join(" · "));
  };
  await live.start();
  live.onChange(draw);
  draw();
  addEventListener("hashchange", () => {
    readAddress();
    draw();
    scrollTo({ top: 0 });
    live.refresh();
  });
});

function readAddress() {
  takeInviteFromAddress(idInAddress());
  chosen = location.hash.slice(1) || null;
}

function page(live) {
  const tabs = live.isOfficial ? deskTabs : GUEST_TABS;
  const tab = Object.hasOwn(tabs, chosen) ? chosen : firstTab(live);
  const tabLink = (name) => h("a", { key: name, href: `#${name}`, "aria-current": name === tab && "page" }, tabName(live, name));
  const waiting = (tab === "tables" && !live.whole) || (tab === "log" && !live.audit);
  return [
    heading(live),
    h("nav.tabs.tournament-tabs", { "aria-label": t.sections }, Object.keys(tabs).map(tabLink)),
    h("div.unsent", { role: "status" }, live.unanswered.length > 0 && h("p.notice", t.unsent(live.unanswered.length))),
    live.view.status === "paused" && h("p.notice.bad", { key: "paused", role: "status" }, live.isOfficial ? t.pausedByYou : t.paused),
    live.isOfficial && heldInvite(live) && h("p.notice", { key: "invite" }, t.officialsInvite),
    live.isHost && !live.finished && reminder(),
    h("div.stack", { key: tab }, waiting ? loading() : tabs[tab](live)),
  ];
}

function firstTab(live) {
  if (live.isOfficial) return "round";
  return live.finished && !live.view.you.entrant ? "standings" : "you";
}

function tabName(live, name) {
  return name === "you" && !live.view.you.entrant ? t.takePart : t.tabs[name];
}

function heading(live) {
  const { view } = live;
  const facts = [GAME_NAMES[view.game] ?? view.game, t.modes[view.mode], t.entrants(view.entrant_count)];
  return h(
    "header.tournament-head",
    h(
      "div.grow",
      h("h1", { "data-focus-home": true }, nameTag(view.name)),
      h("p.muted", statusBadge(view, view.rounds[view.round - 1]?.final), " ", factList(facts)),
    ),
    link(t.projector, "?view=projector", { look: "small projector-link", picture: "screen", target: "_blank" }),
  );
}
