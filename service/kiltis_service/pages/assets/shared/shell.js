// The frame around every page: header, footer, the offline banner and the live regions.

import { GAME_NAMES } from "../games/names.js";
import { NewsStrip } from "../news/strip.js";
import { backOff, onReachableChange } from "./connection.js";
import { h, render } from "./dom.js";
import { icon } from "./icons.js";
import { identity, onIdentityChange } from "./identity.js";
import { language, otherLanguage, switchLanguage } from "./language.js";
import { noticeRegions } from "./notices.js";
import { isDamage, untilRepaired } from "./repair.js";
import { ignoreSecondTaps } from "./second-tap.js";
import { accountAddress, failure, loading } from "./states.js";
import { t } from "./strings.js";

const titles = { news: null, page: null };

/**
 * Draws the frame and calls `start(main)`, which renders the page into `main`. Until it does, the page
 * says that it is loading. If it throws, the page says why, and tries again if the service was away, or after a repair.
 */
export async function startPage(title, start) {
  document.documentElement.lang = language;
  setTitle(title);
  ignoreSecondTaps();
  const header = h("header.masthead");
  const main = h("main.page", { id: "content", tabindex: -1 }, loading());
  const banner = h("div.offline", { role: "status" });
  const skip = h("button.skip", { onclick: () => main.focus() }, t.skip);
  const news = new NewsStrip((headline) => showTitles({ news: headline && `● ${headline}` }));
  document.body.replaceChildren(skip, header, h("div.pinned", banner, news.element), main, footer(), ...noticeRegions);
  render(header, masthead());
  onIdentityChange(() => render(header, masthead()));
  onReachableChange((reachable) => render(banner, !reachable && h("p", icon("warning"), t.offline)));
  // The wall is for the room, and tells nobody's own news.
  if (new URLSearchParams(location.search).get("view") !== "projector") news.start();
  for (let failures = 0; ; failures++) {
    try {
      return await start(main);
    } catch (error) {
      render(main, failure(error));
      if (!error.passing && !isDamage(error)) return;
      await (error.passing ? backOff(failures, error.retryAfter) : untilRepaired(error));
    }
  }
}

export function setTitle(title) {
  showTitles({ page: title });
}

function showTitles(change) {
  const { news, page } = Object.assign(titles, change);
  document.title = [news, page, "Kiltis"].filter(Boolean).join(" · ");
}

/** The id in an address such as /matches/{id}, still fit to go in a path. */
export function idInAddress() {
  return location.pathname.split("/")[2];
}

/** From a table or its replay, the rules get a way back. */
export function rulesAddress(game) {
  return `/rules/${game}${location.pathname.startsWith("/matches/") ? `?table=${idInAddress()}` : ""}`;
}

function masthead() {
  const me = identity();
  const name = me && (me.operator ? t.operator : (me.name ?? t.nameless));
  return h(
    "div.masthead-inner",
    h("a.brand", { href: "/", "aria-label": t.home }, h("img", { src: "/assets/art/cap.svg", alt: "" }), "Kiltis"),
    h(
      "button.masthead-link",
      { onclick: switchLanguage, lang: otherLanguage, "aria-label": `${otherLanguage.toUpperCase()}: ${t.otherLanguage}` },
      otherLanguage.toUpperCase(),
    ),
    h("a.masthead-link.me", { href: accountAddress(), title: t.account }, icon("person"), h("bdi", name ?? t.signIn)),
  );
}

function footer() {
  const links = [
    ["/", t.lobby],
    [rulesAddress(Object.keys(GAME_NAMES)[0]), t.rules],
    ["/score", t.calculator],
    ["/tournaments", t.tournaments],
    ["/print", t.print],
    ["/docs", "API"],
  ];
  return h("footer.footer", h("nav", { "aria-label": t.more }, links.map(([href, text]) => h("a", { href }, text))));
}
