// The rules of each game, for players.

import { rulesOf } from "../games/rules.js";
import { h, render } from "../shared/dom.js";
import { GAME_NAMES } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { strings } from "../shared/language.js";
import { idInAddress, setTitle, startPage } from "../shared/shell.js";
import { empty } from "../shared/states.js";

const t = strings({
  title: { en: "Rules", fi: "Säännöt" },
  ruling: { en: "Ruling", fi: "Tulkinta" },
  aboutRulings: {
    en: "The published rules leave some things open. A ruling is how Kiltis settles one; it is not the publisher's word.",
    fi: "Julkaistut säännöt jättävät joitakin asioita auki. Tulkinta on Kiltiksen ratkaisu, ei pelin julkaisijan.",
  },
  noSuchGame: { en: "No such game here", fi: "Tällaista peliä ei ole" },
  pickGame: { en: "Pick one above.", fi: "Valitse peli ylempää." },
  toTable: { en: "Back to the table", fi: "Takaisin pöytään" },
  play: { en: "Play it", fi: "Pelaamaan" },
});

startPage(t.title, async (main) => {
  const game = idInAddress();
  main.classList.add("narrow");
  const from = new URLSearchParams(location.search).get("table");
  const back = /^\w+$/.test(from ?? "") && h("a.button.primary.to-table", { href: `/matches/${from}` }, icon("back"), t.toTable);
  const tab = ([id, name]) => h("a", { href: `/rules/${id}${location.search}`, "aria-current": id === game && "page" }, name);
  const tabs = h("nav.tabs", { "aria-label": t.title }, Object.entries(GAME_NAMES).map(tab));
  if (!Object.hasOwn(GAME_NAMES, game)) return render(main, tabs, empty(t.noSuchGame, t.pickGame));
  const { lead, sections, figures, links } = rulesOf(game);
  const figure = await figures();
  const hasRulings = sections.flat().some(({ ruling }) => ruling);
  setTitle(`${t.title}: ${GAME_NAMES[game]}`);
  render(
    main,
    back,
    tabs,
    h("header.stack.tight", h("h1", GAME_NAMES[game]), h("p", lead), hasRulings && h("p.muted", t.aboutRulings)),
    sections.map(([title, ...blocks]) => h("section.panel", h("h2", title), blocks.map((each) => block(each, figure)))),
    h("div.row", !back && h("a.button.primary", { href: "/" }, t.play), links()),
  );
});

function block(content, figure) {
  if (content.ruling) return h("p.ruling", h("strong", `${t.ruling} ${content.ruling}. `), content.text);
  if (content.steps) return h("ol.steps", content.steps.map(([name, text]) => h("li", h("strong", `${name}. `), text)));
  if (content.table) return table(content.table);
  return typeof content === "string" ? h("p", content) : figure(content);
}

function table([head, ...rows]) {
  return h("table", h("thead", h("tr", head.map((text) => h("th", text)))), h("tbody", rows.map((row) => h("tr", row.map((text) => h("td", text))))));
}
