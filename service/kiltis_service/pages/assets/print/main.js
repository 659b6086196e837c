// Sheets to print, shown as they will come out. The address says which.

import { GAME_NAMES } from "../games/names.js";
import { printOf } from "../games/print.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { action } from "../shared/notices.js";
import { qrCodesReady } from "../shared/sharing.js";
import { setTitle, startPage } from "../shared/shell.js";
import { t as shared } from "../shared/strings.js";
import { t } from "./strings.js";
import { inviteSheets, seatingSheets } from "./tournament.js";

const GAMES = Object.keys(GAME_NAMES).map((id) => ({ id, ...printOf(id) }));
// Each gives `{ title, hint, controls, sheets }`.
const KINDS = { seating: seatingSheets, invites: inviteSheets };

startPage(shared.print, async (main) => {
  const query = new URLSearchParams(location.search);
  const kind = query.get("sheet");
  const game = Object.hasOwn(KINDS, kind) ? null : (GAMES.find(({ id, sheet }) => [id, sheet].includes(kind)) ?? GAMES[0]);
  const { title, hint, controls, sheets } = await (game?.sheets ?? KINDS[kind])(query);
  const tab = (each) => each.tab && h("a", { href: `/print?sheet=${each.sheet ?? each.id}`, "aria-current": each === game && "page" }, each.tab);
  const print = action(async () => {
    await qrCodesReady();
    await Promise.all(Array.from(main.querySelectorAll("img"), (image) => image.decode()));
    window.print();
  });
  setTitle(title);
  render(
    main,
    h(
      "div.stack.no-print",
      !query.has("tournament") && h("nav.tabs", { "aria-label": shared.print }, GAMES.map(tab)),
      h(
        "section.panel",
        h("h1", h("bdi", title)),
        h("p", hint),
        controls,
        sheets.length > 0 && h("div.row.print-now", h("button.button.primary.big", { onclick: print }, icon("print"), t.print(sheets.length)), h("small.hint", t.paperHint)),
      ),
      !query.has("tournament") && h("p.muted", t.fromTheDesk, " ", h("a", { href: "/tournaments" }, shared.tournaments)),
    ),
    h("div.sheets", sheets),
  );
});
