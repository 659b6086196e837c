// A tournament: the desk for its officials, their own table for its entrants, and the projector for the room.

import { nowTelling } from "../news/told-by-page.js";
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
import { recordPanel } from "./record.js";
import { standingsPanel } from "./standings.js";
import { t } from "./strings.js";
import { tablesPanel } from "./tables.js";
import { landingTab, needsOf } from "./tabs.js";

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
let landing = null;
let reminder = null;

const isRound = ({ kind, subject }) => kind === "round" && subject === idInAddress();
nowTelling((item) => isRound(item) && "shown");

startPage(t.tournament, async (main) => {
  const onFailure = (error) => render(main, failure(error));
  if (new URLSearchParams(location.search).get("view") === "projector") {
    return (await import("../tournament-projector/main.js")).startProjector(main, idInAddress(), onFailure);
  }
  readAddress();
  const wants = (view) => (view ? needsOf(tabOf(view), view, heldInvite({ view })) : {});
  const live = new LiveTournament(idInAddress(), { wants, onFailure });
  const draw = () => {
    if (live.isOfficial && !live.whole) return;
    if (live.isOfficial && !deskTabs) {
      loadingDesk ??= import("../tournament-desk/tabs.js").then((desk) => ({ DESK_TABS: deskTabs, hostsReminder: reminder } = desk)).then(draw, onFailure);
      return;
    }
    render(main, page(live));
    setTitle([tellOwnTable(live), live.view.name ?? t.tournament].filter(Boolean).join(" · "));
    const { table } = live.view.you;
    nowTelling((item) => isRound(item) && ["you", "round"].includes(tabOf(live.view)) && (table?.status === "playing" && !table.match ? "read" : "shown"));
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
  const tab = tabOf(live.view);
  const tabLink = (name) => h("a", { key: name, href: `#${name}`, "aria-current": name === tab && "page" }, tabName(live, name));
  const waiting = (["tables", "log"].includes(tab) && !live.whole) || (tab === "standings" && !live.allRanks) || (tab === "log" && !live.audit);
  return [
    heading(live),
    h("nav.tabs.tournament-tabs", { "aria-label": t.sections }, Object.keys(tabs).map(tabLink)),
    h("div.unsent", { role: "status" }, live.unanswered.length > 0 && h("p.notice", t.unsent(live.unanswered.length))),
    live.view.status === "paused" && h("p.notice.bad", { key: "paused", role: "status" }, live.isOfficial ? t.pausedByYou : t.paused),
    live.isOfficial && heldInvite(live) && h("p.notice", { key: "invite" }, t.officialsInvite),
    live.isHost && !live.finished && reminder(),
    h("div.stack", { key: tab }, waiting ? loading() : [tabs[tab](live), ["standings", "log"].includes(tab) && recordPanel(live)]),
  ];
}

function tabOf(view) {
  // Chosen once, so that a round's start takes no form away from somebody who is filling it in.
  landing ??= landingTab(view, heldInvite({ view }));
  if (view.you.role) return !deskTabs || Object.hasOwn(deskTabs, chosen) ? (chosen ?? "round") : "round";
  if (Object.hasOwn(GUEST_TABS, chosen)) return chosen;
  if (view.you.entrant) return (landing = "you");
  return view.status === "finished" ? "standings" : landing;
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
