// The list of entrants at the door: finding people, checking them in and adding more.

import { field, nameTag, segmented, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { action, Objection, toast } from "../shared/notices.js";
import { empty } from "../shared/states.js";
import { printAddress } from "../tournament/addresses.js";
import { alphabetical, meantBy, nameMatches, nameOf, statusOf } from "../tournament/names.js";
import { whoIsMeant } from "../tournament/listed-already.js";
import { button, formDialog, link, searchBox, textInput } from "../tournament/pieces.js";
import { t as common } from "../tournament/strings.js";
import { askForFile } from "./import.js";
import { showPerson } from "./person.js";
import { t } from "./strings.js";

// A page of thousands of rows would lag behind each letter typed.
const MOST_SHOWN = 300;
const MOST_BOTS = 200;
const looking = { search: "", status: "all" };

export function peoplePanel(live) {
  const { entrants } = live.view;
  const adders = live.isHost && !live.finished && addingButtons(live);
  if (!entrants.length) return h("section.panel", empty(t.nobodyYet, live.isHost ? t.nobodyYetAdvice : t.hostAddsPeople, adders));
  const look = (change) => {
    Object.assign(looking, change);
    live.redraw();
  };
  const having = (status) => entrants.filter((each) => status === "all" || each.status === status);
  const statuses = ["all", "expected", "active", "withdrawn"].filter((status) => status === looking.status || having(status).length > 0);
  const found = alphabetical(having(looking.status).filter((each) => nameMatches(each, looking.search)));
  const checkInOnly = async () => {
    if (!looking.search.trim() || live.finished || !live.view.settings.check_in) return;
    // Among everyone: if Anna Aho is in already, a filter that hides her must not make her Anna Ahonen.
    const meant = meantBy(entrants, looking.search);
    const awaited = meant.filter((each) => mayCheckIn(live, each));
    if (meant.length === 0) return;
    if (meant.length > 1 && !(looking.status === "expected" && awaited.length === 1)) throw new Objection(t.severalFound);
    look({ search: "" });
    if (awaited.length === 0) throw new Objection(t.notAwaited[meant[0].disqualified ? "disqualified" : meant[0].status](nameOf(meant[0])));
    return checkIn(live, awaited[0]);
  };
  const label = (status) => `${common.entrantStatus[status] ?? t.everyone} ${having(status).length}`;
  return [
    h("div.row.desk-actions", adders, live.invites.size > 0 && link(t.printInvites, printAddress("invites", live.view.id), { picture: "print", target: "_blank" })),
    h(
      "div.toolbar",
      searchBox(common.findName, looking.search, (search) => look({ search }), checkInOnly),
      (statuses.length > 2 || looking.status !== "all") && segmented(t.shown, "status", statuses.map((status) => [status, label(status)]), looking.status, (status) => look({ status })),
    ),
    found.length ? h("ul.people", { "aria-label": common.tabs.people }, found.slice(0, MOST_SHOWN).map((each) => row(live, each))) : empty(common.nobodyFound, common.nobodyFoundAdvice),
    found.length > MOST_SHOWN && h("p.muted", t.moreBySearch(found.length - MOST_SHOWN)),
  ];
}

function addingButtons(live) {
  return [
    button(t.importFile, () => void askForFile(live), { look: "primary", picture: "upload" }),
    button(t.addWalkIn, () => void askForWalkIn(live), { picture: "plus" }),
    button(t.addBots, () => void askForBots(live), { picture: "bot" }),
  ];
}

function row(live, entrant) {
  const { id, status, player, bot } = entrant;
  return h(
    "li",
    { key: id, class: status },
    h(
      "button.person",
      { type: "button", onclick: action(() => void showPerson(live, id)) },
      h("span.grow", nameTag(nameOf(entrant))),
      bot && h("span.badge", icon("bot"), t.bot),
      player && h("span.badge.good", t.claimed),
      status === "withdrawn" && h("span.badge.bad", statusOf(entrant)),
    ),
    mayCheckIn(live, entrant) && button(t.checkIn, () => checkIn(live, entrant), { look: "small", picture: "check", "aria-label": `${t.checkIn}: ${nameOf(entrant)}` }),
  );
}

function mayCheckIn(live, { status }) {
  return status === "expected" && !live.finished;
}

async function checkIn(live, entrant) {
  await live.send({ type: "check_in", entrant: entrant.id });
  toast(t.checkedIn(nameOf(entrant)));
}

async function askForWalkIn(live) {
  let toShow;
  // Online they need their code at once.
  const showCode = (entrant) => (toShow = live.view.mode === "online" && !entrant.player ? entrant : null);
  const wayOut = (entrant) => {
    const ways = {
      expected: { label: t.checkThemIn, take: () => checkIn(live, entrant).then(() => showCode(entrant)) },
      withdrawn: { label: t.bringBack, take: () => live.send({ type: "return", entrant: entrant.id }).then(() => showCode(entrant)) },
      active: { label: t.showThem, take: () => (toShow = entrant) },
    };
    return entrant.disqualified ? { advice: t.samePerson.disqualified, ...ways.active } : { advice: t.samePerson[entrant.status], ...ways[entrant.status] };
  };
  const name = field(common.name, textInput("name", { autofocus: true, value: looking.search.trim() }), t.namesArePublic);
  await formDialog(t.addWalkIn, name, t.add, async (typed) => {
    const meant = await whoIsMeant(await live.namesLike(typed.name), wayOut);
    if (meant !== "new") return meant === "same";
    const known = new Set(live.view.entrants.map(({ id }) => id));
    await live.send({ type: "add_entrant", name: typed.name.trim() });
    const added = live.view.entrants.filter(({ id }) => !known.has(id));
    // Another desk may have added somebody in the same moment.
    if (added.length === 1) showCode(added[0]);
  });
  if (toShow) showPerson(live, toShow.id);
}

function askForBots(live) {
  const fields = h(
    "div.field-pair",
    field(t.howMany, h("input", { name: "count", type: "number", required: true, min: 1, max: MOST_BOTS, value: 1 })),
    field(t.strategy, select({ name: "strategy" }, Object.entries(t.strategies), "greedy")),
  );
  const hint = live.view.mode === "paper" && h("p.notice", t.botsOnPaper);
  return formDialog(t.addBots, [fields, h("p.notice", t.botsUnrated), hint], t.add, ({ count, strategy }) => live.send({ type: "add_bot", count: Number(count), strategy }));
}
