// The frame around every page: header, footer, the offline banner and the live regions.

import { GAME_NAMES } from "../games/names.js";
import { backOff, onReachableChange } from "./connection.js";
import { h, render } from "./dom.js";
import { icon } from "./icons.js";
import { identity, onIdentityChange } from "./identity.js";
import { language, otherLanguage, switchLanguage } from "./language.js";
import { noticeRegions } from "./notices.js";
import { accountAddress, failure, loading } from "./states.js";
import { t } from "./strings.js";

/**
 * Draws the frame and calls `start(main)`, which renders the page into `main`. Until it does, the page
 * says that it is loading. If it throws, the page says why, and tries again if the service was away.
 */
export async function startPage(title, start) {
  document.documentElement.lang = language;
  setTitle(title);
  const header = h("header.masthead");
  const main = h("main.page", { id: "content", tabindex: -1 }, loading());
  const banner = h("div.offline", { role: "status" });
  const skip = h("button.skip", { onclick: () => main.focus() }, t.skip);
  document.body.replaceChildren(skip, header, banner, main, footer(), ...noticeRegions);
  render(header, masthead());
  onIdentityChange(() => render(header, masthead()));
  onReachableChange((reachable) => render(banner, !reachable && h("p", icon("warning"), t.offline)));
  for (let failures = 0; ; failures++) {
    try {
      return await start(main);
    } catch (error) {
      render(main, failure(error));
      if (!error.passing) return;
      await backOff(failures, error.retryAfter);
    }
  }
}

export function setTitle(title) {
  document.title = title ? `${title} · Kiltis` : "Kiltis";
}

/** The id in an address such as /matches/{id}, still fit to go in a path. */
export function idInAddress() {
  return location.pathname.split("/")[2];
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
    [`/rules/${Object.keys(GAME_NAMES)[0]}`, t.rules],
    ["/score", t.calculator],
    ["/tournaments", t.tournaments],
    ["/print", t.print],
    ["/docs", "API"],
  ];
  return h("footer.footer", h("nav", { "aria-label": t.more }, links.map(([href, text]) => h("a", { href }, text))));
}
