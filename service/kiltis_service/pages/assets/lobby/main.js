// The lobby.

import { lobbyOf } from "../games/lobby.js";
import { GAME_NAMES } from "../games/names.js";
import { onNotices } from "../news/feed.js";
import { get } from "../shared/api.js";
import { levelChoice } from "../shared/bot-level.js";
import { onWake } from "../shared/connection.js";
import { nameTag } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { identity, onIdentityChange, setIdentity } from "../shared/identity.js";
import { action } from "../shared/notices.js";
import { startPage } from "../shared/shell.js";
import { nameField, signInLink, signUp } from "../shared/sign-up.js";
import { failure } from "../shared/states.js";
import { coalesced } from "../shared/stream.js";
import { awaitedAt, fetchLists, lists } from "./lists.js";
import { askForTable, playAgainstBots } from "./new-table.js";
import { t } from "./strings.js";

const REFRESH_MS = 10_000;

startPage(null, async (main) => {
  const loading = Object.keys(GAME_NAMES).map(async (id) => [id, await lobbyOf(id).showcase()]);
  let [{ games }, showcases, listed] = await Promise.all([get("/v1/games"), Promise.all(loading).then(Object.fromEntries), fetchLists()]);
  const draw = () => {
    const boxes = games.map((game) => gameBox(game, showcases[game.id]?.(), draw));
    render(main, welcome(), awaitedAt(listed), h("div.columns", boxes), signposts(), lists(listed, refresh));
  };
  const refresh = coalesced(async () => {
    try {
      listed = await fetchLists();
      // The operator may have erased the name.
      if (listed.me && listed.me.name !== identity().name) setIdentity({ ...identity(), name: listed.me.name });
      draw();
    } catch (error) {
      if (!error.passing) render(main, failure(error));
    }
  });
  draw();
  onIdentityChange(draw);
  onWake(refresh);
  onNotices(refresh);
  // The feed tells neither of other people's open tables nor of whose move it is.
  setInterval(() => document.hidden || refresh(), REFRESH_MS);
});

function welcome() {
  const me = identity();
  const onsubmit = action(ensurePlayer);
  return h(
    "section.welcome",
    h("div.stack.tight", h("h1", { "data-focus-home": true }, me?.name ? t.hello(nameTag(me.name)) : t.welcome), h("p.muted", t.tagline)),
    !me && h("form.name-tape", { onsubmit }, nameField({ id: "name" }), signInLink()),
  );
}

let signingUp = null;

async function ensurePlayer() {
  if (identity()) return;
  signingUp ??= signUp(document.getElementById("name").value).finally(() => (signingUp = null));
  await signingUp;
}

function gameBox(game, cards, redraw) {
  const { pitch } = lobbyOf(game.id);
  const playNow = action(() => ensurePlayer().then(() => playAgainstBots(game)));
  return h(
    "section.cloth.game",
    { key: game.id, class: game.id, "aria-label": game.name },
    h("h2", game.name),
    h("div.game-pitch", pitch && h("p", pitch), h("p.hint", t.players(game.min_seats, game.max_seats))),
    cards && h("div.fan", { "aria-hidden": true }, cards),
    h(
      "div.game-actions",
      !identity()?.operator && levelChoice(`level-${game.id}`, redraw),
      !identity()?.operator && h("button.button.primary.big", { key: "bots", onclick: playNow }, icon("play"), t.playBots),
      h("button.button", { key: "table", onclick: () => askForTable(game, ensurePlayer) }, icon("plus"), t.newTable),
      h("a.button", { href: `/rules/${game.id}` }, icon("book"), t.rules),
    ),
  );
}

function signposts() {
  const links = [
    ["/tournaments", "trophy", t.tournaments],
    ["/score", "calculator", t.calculator],
    ["/print", "print", t.print],
  ];
  return h("nav.signposts", { "aria-label": t.elsewhere }, links.map(([href, picture, text]) => h("a.patch", { href }, icon(picture), text)));
}
