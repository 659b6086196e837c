// A tournament's link, its settings and its officials.

import { hostingOf } from "../games/hosting.js";
import { field, nameTag, segmented } from "../shared/controls.js";
import { confirmed } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { GAME_NAMES } from "../shared/format.js";
import { identity } from "../shared/identity.js";
import { shareBox } from "../shared/sharing.js";
import { t as shared } from "../shared/strings.js";
import { printAddress, tournamentAddress } from "../tournament/addresses.js";
import { alphabetical, nameOf } from "../tournament/names.js";
import { whoIsMeant } from "../tournament/listed-already.js";
import { button, formDialog, link, textInput } from "../tournament/pieces.js";
import { nameField, settingsFields, settingsIn } from "../tournament/settings-fields.js";
import { settingLines } from "../tournament/settings-words.js";
import { t as common } from "../tournament/strings.js";
import { hasPlayed } from "./person.js";
import { t } from "./strings.js";

export function setupPanel(live) {
  return h("div.columns", h("div.stack", sharing(live), officials(live)), settings(live));
}

function sharing({ view }) {
  const cards = hostingOf(view.game).cardsToPrint(view);
  return h(
    "section.panel",
    h("h2", t.forPlayers),
    shareBox(tournamentAddress(view.id)),
    h(
      "div.row",
      link(common.projector, "?view=projector", { picture: "screen", target: "_blank" }),
      cards && link(t.printCards, `/print?${new URLSearchParams(cards)}`, { picture: "print", target: "_blank" }),
      link(t.printInvites, printAddress("invites", view.id), { picture: "print", target: "_blank", hidden: view.you.role !== "host" }),
    ),
  );
}

function settings(live) {
  const { view } = live;
  const fixed = [[t.game, GAME_NAMES[view.game] ?? view.game], [t.format, common.formats[view.format]], [t.tableSize, view.table_size]];
  return h(
    "section.panel",
    h("h2", t.settings),
    h("dl.settings", [...fixed, ...settingLines(view.settings)].map(([label, value]) => h("div", { key: label }, h("dt", label), h("dd", value)))),
    live.isHost && !live.finished && h("div.row", button(t.changeSettings, () => void askForSettings(live))),
  );
}

function askForSettings(live) {
  const before = { name: live.view.name, ...live.view.settings };
  const leastRounds = Math.max(1, live.view.rounds.filter((round) => !round.final).length);
  const fields = [nameField(before.name), settingsFields(before, { leastRounds, unfolded: true }), h("small.hint", t.fromNextRound)];
  return formDialog(t.settings, fields, t.save, (_, form) => {
    // Only what was changed here, so that another desk's changes stand.
    const changes = Object.entries(settingsIn(form, live.view.table_size)).filter(([name, value]) => String(value) !== String(before[name]));
    return changes.length === 0 || live.send({ type: "configure", ...Object.fromEntries(changes) });
  });
}

function officials(live) {
  const { view } = live;
  const row = ({ player, name, role }) => {
    const dismiss = async () => (await confirmed(t.dismissTitle, t.dismissHint, t.dismiss)) && live.send({ type: "dismiss", player });
    const mayDismiss = live.isHost && (player !== view.host || identity().operator);
    const who = player === "operator" ? shared.operator : nameTag(name);
    return h("li.row", { key: player }, h("span.grow", who), h("span.badge", common.roles[role]), mayDismiss && button(t.dismiss, dismiss, { look: "small" }));
  };
  const mayPlay = !view.you.entrant && !identity().operator && !live.finished;
  return h(
    "section.panel",
    h("h2", t.officials),
    h("ul.list", view.officials.map(row)),
    h("small.hint", t.officialsHint),
    h("div.row", live.isHost && button(t.appoint, () => void askForOfficial(live), { picture: "plus" }), mayPlay && button(t.playToo, () => playToo(live))),
  );
}

async function playToo(live) {
  const enter = () => live.send({ type: "enter" });
  // An official cannot claim a place, so the listed one gives way to their own.
  const replace = async (id, status) => {
    const { you } = await enter();
    if (status === "active" && live.entrant(you.entrant)?.status === "expected") await live.send({ type: "check_in" });
    await live.send({ type: "remove_entrant", entrant: id });
  };
  const wayOut = ({ id, player, status }) => {
    if (player) return { advice: common.listedOnPhone };
    if (hasPlayed(live, id)) return { advice: t.ownPlacePlayed };
    if (!live.isHost) return { advice: t.askToRemove };
    return { advice: t.replaceHint, label: t.replaceListed, take: () => replace(id, status) };
  };
  if ((await whoIsMeant(await live.namesLike(identity().name), wayOut)) === "new") await enter();
}

function askForOfficial(live) {
  const known = alphabetical(live.view.entrants.filter(({ player }) => player));
  const fields = [
    field(t.playerId, textInput("player", { list: "players", maxlength: 64, autofocus: true, spellcheck: "false" }), t.playerIdHint),
    h("datalist", { id: "players" }, known.map((entrant) => h("option", { value: entrant.player }, nameOf(entrant)))),
    segmented(t.role, "role", Object.entries(common.roles), "referee"),
    h("small.hint", t.rolesHint),
  ];
  return formDialog(t.appoint, fields, t.save, ({ player, role }) => live.send({ type: "appoint", player: player.trim(), role }));
}
