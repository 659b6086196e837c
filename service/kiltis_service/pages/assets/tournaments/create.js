// Opening a new tournament.

import { recoveryReminder } from "../account/recovery.js";
import { hostingOf } from "../games/hosting.js";
import { checkbox, field, segmented, select } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { Outbox } from "../shared/outbox.js";
import { requireIdentity } from "../shared/sign-up.js";
import { formDialog } from "../tournament/pieces.js";
import { nameField, settingsFields, settingsIn, USUAL_SETTINGS } from "../tournament/settings-fields.js";
import { t as common } from "../tournament/strings.js";
import { t } from "./strings.js";

const USUAL_TABLE = 4;

export async function askForTournament(games) {
  if (!(await requireIdentity())) return;
  const ofGame = h("div.stack");
  const choose = (id) => render(ofGame, gameFields(games.find((game) => game.id === id)));
  choose(games[0].id);
  const fields = [
    nameField(""),
    segmented(t.game, "game", games.map((game) => [game.id, game.name]), games[0].id, choose),
    ofGame,
    h("div", segmented(t.format, "format", Object.entries(common.formats), "swiss"), h("small.hint", t.formatHint)),
    settingsFields(USUAL_SETTINGS),
    checkbox(t.showInList, { name: "listed", checked: true }),
    recoveryReminder(),
  ];
  await formDialog(t.host, fields, t.create, async (given, form) => {
    const { id } = await new Outbox("/v1/tournaments").send(await requestOf(given, form, games));
    location.assign(`/tournaments/${id}#people`);
  });
}

function gameFields(game) {
  const { id, min_seats: least, max_seats: most } = game;
  const sizes = Array.from({ length: most - least + 1 }, (_, extra) => [least + extra, t.players(least + extra)]);
  return [
    field(t.tableSize, select({ key: id, name: "table_size" }, sizes, USUAL_TABLE)),
    hostingOf(id).tournamentFields(game),
  ];
}

async function requestOf({ game, format, table_size: size, listed, ...given }, form, games) {
  const options = await hostingOf(game).optionsIn(given, games.find(({ id }) => id === game));
  return { ...settingsIn(form, Number(size)), game, format, table_size: Number(size), visibility: listed ? "public" : "unlisted", options };
}
