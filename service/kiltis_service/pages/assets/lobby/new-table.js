// Setting a table: at once against bots, or with a choice of options.

import { hostingOf } from "../games/hosting.js";
import { lobbyOf } from "../games/lobby.js";
import { chosenStrategy } from "../shared/bot-level.js";
import { checkbox, segmented } from "../shared/controls.js";
import { openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { identity } from "../shared/identity.js";
import { AWAY_AFTER, joinCommand, openTable } from "../shared/match-commands.js";
import { action } from "../shared/notices.js";
import { inviteeFields, inviteesIn } from "./invitees.js";
import { t } from "./strings.js";

const CLOCKS = [[30, "30 s"], [120, "2 min"], [86_400, t.day], ["", t.noClock]];

/** With no clock, so that a newcomer can stop to read the rules. */
export function playAgainstBots(game) {
  const seats = lobbyOf(game.id).usualSeats(game);
  const bots = Array(seats - 1).fill({ type: "add_bot", strategy: chosenStrategy() });
  return openTable({ game: game.id, seats, move_seconds: null, visibility: "unlisted" }, [joinCommand, ...bots]);
}

/** `signUp` makes a player of a newcomer, once they go through with it. */
export function askForTable(game, signUp) {
  const onsubmit = action(async (form) => {
    await signUp();
    const request = await requestOf(game, form);
    // Inviting keeps a seat for the host too.
    const standAside = request.invite && !identity().operator ? [{ type: "decline" }] : [];
    await openTable(request, form.playing ? [joinCommand] : standAside);
  });
  const seatCounts = Array.from({ length: game.max_seats - game.min_seats + 1 }, (_, extra) => game.min_seats + extra);
  return openDialog(game.name, () =>
    h(
      "form.stack",
      { onsubmit },
      segmented(t.seats, "seats", seatCounts.map((count) => [count, count]), lobbyOf(game.id).usualSeats(game)),
      segmented(t.clock, "clock", CLOCKS, 120),
      h("div", !identity()?.operator && checkbox(t.playing, { name: "playing", checked: true }), checkbox(t.listed, { name: "listed", checked: true })),
      inviteeFields(),
      hostingOf(game.id).tableFields(game, signUp),
      h("button.button.primary.big", t.create),
    ),
  );
}

async function requestOf(game, form) {
  const options = await hostingOf(game.id).optionsIn(form, game);
  const visibility = form.listed ? "public" : "unlisted";
  const invite = inviteesIn(form);
  return { game: game.id, seats: Number(form.seats), move_seconds: Number(form.clock) || null, away_after: AWAY_AFTER, visibility, options, ...(invite.length > 0 && { invite }) };
}
